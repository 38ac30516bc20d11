// These types are part of the package's public API, so this file imports nothing.

/** What a match was played as. */
export type MatchKind = 'solo' | 'duel' | 'tournament' | 'arena';

/** A match that entered the records. */
export interface MatchResult {
  /** No other result has the same id. */
  readonly id: string;
  readonly kind: MatchKind;
  /** Null in direct messages. */
  readonly guildId: string | null;
  readonly channelId: string;
  /** Null stands for the computer, here and in `loserId`. */
  readonly winnerId: string | null;
  readonly loserId: string | null;
  /** The winner's points, then the loser's. */
  readonly score: readonly [winner: number, loser: number];
  readonly ending: 'points' | 'forfeit' | 'timeout';
  /** True if it changed the players' ratings. */
  readonly rated: boolean;
}

/** A group throw that found its winner or loser. */
export interface GroupResult {
  readonly id: string;
  /** Null in direct messages. */
  readonly guildId: string | null;
  readonly channelId: string;
  /** Everyone who threw in the first round. */
  readonly playerIds: readonly string[];
  readonly find: 'winner' | 'loser';
  /** The winner or the loser, as `find` says. */
  readonly foundId: string;
  /** A player's own words, not escaped. */
  readonly stake: string | null;
}

/** A title that was won. */
export interface ChampionResult {
  /** The id of the tournament or the arena. */
  readonly id: string;
  readonly kind: 'tournament' | 'arena';
  readonly guildId: string;
  readonly channelId: string;
  readonly winnerId: string;
}

/** Whatever `JSON.stringify` keeps as it is. */
export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/** A duel, or a match against the computer, that is about to begin. */
export interface MatchStart {
  readonly id: string;
  /** Null in direct messages. */
  readonly guildId: string | null;
  readonly channelId: string;
  /** The challenger comes first. The computer is not listed. */
  readonly playerIds: readonly string[];
  /** What was given to `challenge` or `play`, or else null. */
  readonly data: Json;
}

/** A duel, a challenge or a match against the computer that is over, however it ended. */
export interface MatchEnd extends MatchStart {
  /** Everyone who was passed to `beforeStart` under this id, whether or not they came to play. */
  readonly askedIds: readonly string[];
  /** Null where there was no result, and for the computer. So is `loserId`. */
  readonly winnerId: string | null;
  readonly loserId: string | null;
  /** The winner's points first, or the challenger's where there was no result. */
  readonly score: readonly [number, number];
  readonly ending:
    | 'points'
    | 'forfeit'
    | 'timeout'
    | 'noResult'
    | 'declined'
    | 'withdrawn'
    | 'lapsed'
    | 'ban'
    | 'erasure'
    | 'failed';
  readonly rated: boolean;
}
