import { Context, Permission } from './constants.js';

export interface User {
  readonly id: string;
  readonly name: string;
  readonly bot: boolean;
  locale: string;
  /** Beyond what every member has, as in `Permission.manageServer`. */
  permissions: bigint;
}

export interface Place {
  /** The channel's id. */
  readonly id: string;
  /** `bot-dm` is the DM with the bot; `dm` is one between people, where only a user install reaches. */
  readonly kind: 'channel' | 'thread' | 'bot-dm' | 'dm';
  readonly guildId: string | undefined;
  /** The bot is not here: whoever uses it brought it along. */
  readonly userInstalled: boolean;
  /** Without it members lack Use External Apps, and every reply of a user install turns private. */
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
