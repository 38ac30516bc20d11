import type { Random } from '../../rules/random.js';
import type { Store } from '../../store/types.js';
import type { Game } from '../documents/game.js';
import type { Place } from '../documents/game-fields.js';
import type { ChampionResult, GroupResult, MatchEnd, MatchKind, MatchResult, MatchStart } from './events.js';
import type { Refusal } from './refusals.js';

/** What a whole game was played as, for the metrics. */
export type PlayedAs = MatchKind | 'group';

/** Everything outside the game that the referee's functions depend on. */
export interface Referee {
  readonly store: Store;
  readonly now: () => number;
  readonly random: Random;
  /** The length of a turn where a server has set none. */
  readonly turnSeconds: number;
  readonly testing: boolean;
  /** False where the operator has turned the rate limit off, which lifts the other limits on one user too. */
  readonly limitsUsers: boolean;
  /** Counts a game that the user starts, and says whether they are starting more than anyone could play. */
  readonly startsTooManyGames: (userId: string) => boolean;
  /** Since when the players of this shard have been served without a break. During an outage, it is now. */
  readonly steadySince: (shardKey: string) => number;
  /** Called after each commit that changed what a game's boards show. */
  readonly onChange: (game: Game, before: Game | undefined) => void;
  /** Called after each commit that added to this game's or server's outbox. It resolves once that has been tried. */
  readonly onOutbox: (id: string) => void | Promise<void>;
  /** The callbacks of a bot that has mounted the game. */
  readonly host?: HostCallbacks | undefined;
  /** Called after the commit that recorded a match. */
  readonly onResult: (result: MatchResult) => void;
  readonly onGroup: (result: GroupResult) => void;
  readonly onChampion: (result: ChampionResult) => void;
}

export interface HostCallbacks {
  /** Resolves to a refusal, or to undefined if the match may begin. It never rejects. */
  readonly beforeStart?: ((match: MatchStart) => Promise<Refusal | undefined>) | undefined;
  readonly onEnd?: ((match: MatchEnd) => Promise<void>) | undefined;
}

/** A command or a press, as much of it as the referee needs. */
export interface Action {
  /** The interaction's id. A game that the action creates takes it, so a repeat creates no second game. */
  readonly id: string;
  readonly userId: string;
  /** The user's display name where they acted. */
  readonly name: string;
  readonly place: Place;
  readonly locale: string;
  readonly canManageServer: boolean;
  /** True once the host's `beforeStart` has let this action begin a match. */
  readonly isApproved?: boolean;
  /** Whether the bot could post in this channel without an interaction's token. */
  readonly botMayPost: boolean;
  /** When the user acted, on Discord's clock. */
  readonly sentAt: number;
  /** How far our clock is ahead of Discord's. */
  readonly clockSkew: number;
  /**
   * Who would see a public answer. It is `wouldBePrivate` where Discord hides a user install's answers,
   * and `alone` in the user's direct messages with the bot.
   */
  readonly audience: 'channel' | 'wouldBePrivate' | 'alone';
}
