// Users, roles and places. A test may change any field that is not readonly while the sandbox runs.
import { Context, Permission } from './constants.js';

export interface User {
  readonly id: string;
  /** The unique handle. By default, it is the first `name` in lower case. */
  readonly username: string;
  /** The display name, `global_name`. An empty one is sent as null, as for someone who has set none. */
  name: string;
  /** The nickname, which is the same in every server. */
  nick?: string;
  /** Whether they are in the servers. If not, they can act only in DMs, and are not in `resolved.members`. */
  member: boolean;
  readonly bot: boolean;
  locale: string;
  /** Permissions beyond those that every member has, such as `Permission.manageServer`. */
  permissions: bigint;
  readonly roles: Set<Role>;
  /** Until this time by the sandbox's clock, they can only read in the servers. It may be in the past. */
  timedOutUntil?: number;
}

/** The position of the bot's highest role. It can give and take only the roles below that. */
export const BOT_ROLE_POSITION = 10;

export interface Role {
  /** The id of @everyone is its server's. */
  readonly id: string;
  readonly guildId: string;
  name: string;
  /** None by default. They are reported to the bot, but give a member nothing. */
  permissions: bigint;
  /** Whether an integration owns it. The bot cannot give such a role to anyone. */
  managed: boolean;
  /** 1 by default. See `BOT_ROLE_POSITION`. */
  position: number;
}

/** A channel of any kind, with its settings. */
export interface Place {
  /** The channel's id. */
  readonly id: string;
  /** `bot-dm` is the DM with the bot. `dm` and `group-dm` are between people, where only a user install reaches. */
  readonly kind: 'channel' | 'thread' | 'private-thread' | 'bot-dm' | 'dm' | 'group-dm';
  readonly guildId: string | undefined;
  /** The app is installed on the user's account, and the bot is not a member here. */
  readonly userInstalled: boolean;
  /**
   * Everyone in a DM or group DM. If it is given, nobody else can act there, and an interaction's
   * `channel.recipients` lists all but its sender. It is also a private thread's members, and the bot
   * can post there by the channel route only if it is among them.
   */
  recipients?: readonly User[];
  /**
   * By default View Channel, Send Messages and Send Messages in Threads; `0n` shuts the channel routes.
   * They count for nothing where `userInstalled` is set. With `Permission.manageRoles` in any one place,
   * the bot manages roles in that whole server.
   */
  botPermissions: bigint;
  /** Whether members have Use External Apps. Without it, every reply of a user install turns private. */
  mayPost: boolean;
  /** Whether the bot has Attach Files. */
  attachFiles: boolean;
  /** Discord turns every new answer and follow-up private, as it reportedly does under slow mode. */
  forcesPrivate: boolean;
  /** How many follow-ups all tokens together may send here in any minute. Discord allows about 30. */
  followUpsPerMinute: number;
  /** Refuses a message or an edit with one of these words, or more unique mentions than this (at most 50). */
  autoMod?: { readonly words?: readonly string[]; readonly mentions?: number };
  /** An archived thread refuses edits. A post by the channel route reopens it. */
  archived: boolean;
}

export const READ_AND_POST =
  Permission.viewChannel | Permission.sendMessages | Permission.sendMessagesInThreads;

export function createUser(user: Pick<User, 'id' | 'name'> & Partial<User>): User {
  const defaults = { member: true, bot: false, locale: 'en-US', permissions: 0n };
  return { ...defaults, username: user.name.toLowerCase(), roles: new Set(), ...user };
}

export const isUser = (one: User | Role): one is User => 'username' in one;
export const isRole = (one: User | Role): one is Role => !isUser(one);

export function memberPermissions(user: User, place: Place): bigint {
  const everyone = READ_AND_POST | Permission.useCommands;
  return everyone | user.permissions | (place.mayPost ? Permission.useExternalApps : 0n);
}

export function appPermissions(place: Place): bigint {
  const own = place.userInstalled ? 0n : place.botPermissions;
  return own | (place.attachFiles ? Permission.attachFiles : 0n);
}

export function botHas(place: Place, permission: bigint): boolean {
  return (appPermissions(place) & permission) !== 0n;
}

export function isPresent(user: User, place: Place): boolean {
  if (place.guildId !== undefined && !user.member) return false;
  return place.recipients?.some(({ id }) => id === user.id) ?? true;
}

export function contextOf(place: Place): number {
  if (place.guildId !== undefined) return Context.server;
  return place.kind === 'bot-dm' ? Context.botDm : Context.otherDm;
}
