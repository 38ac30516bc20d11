import { Context, Permission } from './constants.js';

export interface User {
  readonly id: string;
  readonly name: string;
  readonly bot: boolean;
  locale: string;
  /** Permissions beyond those that every member has, such as `Permission.manageServer`. */
  permissions: bigint;
}

/** A channel of any kind, with its settings. A test may change whatever is not readonly. */
export interface Place {
  /** The channel's id. */
  readonly id: string;
  /** `bot-dm` is the DM with the bot; `dm` is one between people, where only a user install reaches. */
  readonly kind: 'channel' | 'thread' | 'bot-dm' | 'dm';
  readonly guildId: string | undefined;
  /** The app is installed on the user's account, and the bot is not a member here. */
  readonly userInstalled: boolean;
  /** Whether members have Use External Apps. Without it, every reply of a user install turns private. */
  mayPost: boolean;
  /** Whether the bot has Attach Files. */
  attachFiles: boolean;
  archived: boolean;
  /** An admin has overridden the commands' default permissions. */
  commandsOpenToAll: boolean;
  guildLocale: string;
}

const MEMBER =
  Permission.viewChannel |
  Permission.sendMessages |
  Permission.sendMessagesInThreads |
  Permission.embedLinks |
  Permission.useCommands;

export function memberPermissions(user: User, place: Place): bigint {
  return MEMBER | user.permissions | (place.mayPost ? Permission.useExternalApps : 0n);
}

export function appPermissions(place: Place): bigint {
  return Permission.embedLinks | (place.attachFiles ? Permission.attachFiles : 0n);
}

export function contextOf(place: Place): number {
  if (place.guildId !== undefined) return Context.server;
  return place.kind === 'bot-dm' ? Context.botDm : Context.otherDm;
}
