// The library's types. `app.ts` exports every one, so each is a promise to hosts.

import type { EventEmitter } from 'node:events';
import type { RESTPostAPIChatInputApplicationCommandsJSONBody as CommandDefinition } from 'discord.js';
import type { Logger } from './base/logger.js';
import type { Difficulty } from './computer/difficulty.js';
import type { AnyInteraction, DiscordClient } from './discord/gateway/client.js';
import type {
  ChampionResult,
  GroupResult,
  Json,
  MatchEnd,
  MatchResult,
  MatchStart,
} from './referee/game/events.js';
import type { LeaderboardEntry, RecordSummary } from './referee/records/summaries.js';
import type { Variant } from './rules/variants.js';
import type { HostKeyv } from './store/journal/host-keyv.js';
import type { Theme } from './text/theme.js';

export * from './referee/game/events.js';
export type { DiscordClient, LeaderboardEntry, Logger, RecordSummary };

export interface CommandOptions {
  /** `'janken'` gives `/janken` and `/janken-admin`. The default is `'rps'`. */
  readonly command?: string | undefined;
  /** Offers only these, and `forget`. With `[]` there is no command at all. */
  readonly subcommands?: readonly string[] | undefined;
  /** `color` is such as `0xff8800` or `'#ff8800'`. */
  readonly theme?: (Pick<Theme, 'moves'> & { readonly color?: number | string | undefined }) | undefined;
}

export interface RpsOptions extends CommandOptions {
  /** `sqlite://<path>`, `postgres://…`, `redis://…` or `rediss://…`. The default is `sqlite://data/rps-bot.db`. */
  readonly databaseUrl?: string | undefined;
  /** Any Keyv 5 that can list its keys, in place of `databaseUrl`. It serves one process. */
  readonly keyv?: HostKeyv | undefined;
  /** The time for a move, in servers that have not set their own. The default is 300. */
  readonly turnSeconds?: number | undefined;
  /** How many interactions one user may send in a minute, or 0 for no limit. The default is 300. */
  readonly rateLimit?: number | undefined;
  /** It is never given a token or a hidden move. By default, warnings and errors go to the console. */
  readonly logger?: Logger | undefined;
  /** Awaited before a duel or a match against the computer begins, perhaps more than once. A string refuses, and is shown. */
  readonly beforeStart?: ((match: MatchStart) => unknown) | undefined;
  /** Called at least once for every such match or challenge, however it ends, and again until it resolves. */
  readonly onEnd?: ((match: MatchEnd) => unknown) | undefined;
}

/** A discord.js command or button interaction. It is described by its shape, so that your own copy of discord.js fits. */
export interface HostInteraction {
  readonly id: string;
  readonly deferred: boolean;
  readonly ephemeral: boolean | null;
  replied: boolean;
}

/** An option that is null or left out has the default of its slash command. */
export interface PlayOptions {
  readonly points?: number | null | undefined;
  readonly variant?: Variant | null | undefined;
  readonly difficulty?: Difficulty | null | undefined;
  /** Your own JSON, up to 1 KB, which the callbacks get back. No player sees it. */
  readonly data?: Json | undefined;
}

export interface ChallengeOptions extends Omit<PlayOptions, 'difficulty'> {
  /** A discord.js `User`. Without one, the challenge is open to anyone. */
  readonly opponent?: { readonly id: string; readonly bot: boolean } | null | undefined;
  readonly pace?: 'live' | 'slow' | null | undefined;
  readonly stake?: string | null | undefined;
}

/** The match's id, or else a code for what the player has been told. */
export type Started =
  | { readonly id: string; readonly refused?: undefined }
  | { readonly refused: string; readonly id?: undefined };

export interface AttachOptions {
  /** Set this to false if you register `rps.commands` yourself. */
  readonly register?: boolean | undefined;
}

export interface RpsEvents {
  /** A match has entered the records. */
  result: [result: MatchResult];
  /** A group throw has found its winner or loser. */
  group: [result: GroupResult];
  /** Someone has won a title, in a tournament or an arena. */
  champion: [result: ChampionResult];
}

export interface Rps extends EventEmitter<RpsEvents> {
  /** The definitions of the game's slash commands, to add to a bulk registration. */
  readonly commands: readonly CommandDefinition[];
  /** Starts to serve the game through a client, before or after its login. It may be called once. */
  attach(client: DiscordClient, options?: AttachOptions): void;
  /** Answers your own interaction with a challenge, as `/rps challenge` or `/rps open` would. */
  challenge(interaction: HostInteraction, options?: ChallengeOptions): Promise<Started>;
  /** Answers your own interaction with a match against the computer, as `/rps start` would. */
  play(interaction: HostInteraction, options?: PlayOptions): Promise<Started>;
  /** Whether the game answers this discord.js interaction, so that your own handlers must not. */
  owns(interaction: AnyInteraction): boolean;
  /** A player's record in a server, or with `null` in direct messages. */
  record(guildId: string | null, userId: string): Promise<RecordSummary>;
  /** A server's rated players, best first. `limit` is from 1 to 100, and 10 by default. */
  leaderboard(
    guildId: string,
    options?: { readonly limit?: number | undefined },
  ): Promise<LeaderboardEntry[]>;
  /** Erases everything stored about a user, as `/rps forget` does. */
  forget(userId: string): Promise<void>;
  /** Writes everything stored to a file, as `rps-bot backup` does. */
  backup(
    path: string,
    options?: { readonly skipDamaged?: boolean | undefined },
  ): Promise<{ documents: number }>;
  /** Reads a backup, as `rps-bot restore` does, and only before `attach`. `force` replaces what the game has stored. */
  restore(path: string, options?: { readonly force?: boolean | undefined }): Promise<{ documents: number }>;
  /** Finishes what is under way and closes the database. The client, and a `keyv` that was given, keep running. */
  close(): Promise<void>;
}
