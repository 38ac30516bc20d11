// What passes between the demo's server and its page. A player is known by their index in `players`.
import type { Component } from '../sandbox/components.js';

export const MAX_NAME_LENGTH = 32;
export const MAX_TEXT_LENGTH = 2000;

interface Named {
  readonly id: string;
  readonly name: string;
}

export interface Player extends Named {
  readonly locale: string;
  readonly managesServer: boolean;
  /** The names of the roles that the bot has given them. */
  readonly roles: readonly string[];
  /** The ids of the public messages that pinged them, and have not been deleted. */
  readonly pings: readonly string[];
}

/** A command that the greeting suggests. `@friend` in it stands for another player. */
export interface Starter {
  readonly command: string;
  readonly description: string;
}

interface Dated {
  readonly id: string;
  readonly time: number;
}

export interface BotMessage extends Dated {
  readonly kind: 'bot';
  readonly edits: number;
  readonly invocation: { readonly userId: string; readonly command: string } | undefined;
  readonly private: boolean;
  readonly loading: boolean;
  readonly pingsViewer: boolean;
  readonly content: string;
  readonly components: readonly Component[];
  /** From `attachment://name` to the address that serves it. */
  readonly files: Readonly<Record<string, string>>;
}

/** Something that a player said. */
export interface Chat extends Dated {
  readonly kind: 'chat';
  readonly userId: string;
  readonly text: string;
}

export type Entry = BotMessage | Chat;

/** The page knows nothing of the bot, so whoever starts the demo supplies these. */
export interface Offers {
  readonly starters: readonly Starter[];
  /** Each language's own name, by locale code. */
  readonly languages: Readonly<Record<string, string>>;
}

/** All that one player sees. It is sent again whenever anything changes. */
export interface Snapshot extends Offers {
  readonly playerIndex: number;
  readonly players: readonly Player[];
  readonly bot: Named;
  readonly roles: readonly Named[];
  readonly entries: readonly Entry[];
}

export type Action =
  | { readonly type: 'send' | 'suggest'; readonly text: string }
  | { readonly type: 'press'; readonly messageId: string; readonly customId: string }
  | { readonly type: 'dismiss'; readonly messageId: string }
  | { readonly type: 'language'; readonly locale: string }
  | { readonly type: 'add-player'; readonly name: string };

export interface Suggestion {
  readonly label: string;
  readonly description: string;
  /** The whole line, once this is accepted. */
  readonly text: string;
}

export interface Help {
  /** The command being typed and its options, then what the current one means. */
  readonly usage?: string;
  readonly hint?: string;
  readonly suggestions: readonly Suggestion[];
  /** The line cannot be sent as it is, so Enter takes the first suggestion. */
  readonly unfinished: boolean;
}

export interface Outcome {
  readonly error?: string;
  readonly help?: Help;
  /** The index of a player who was added. */
  readonly playerIndex?: number;
}
