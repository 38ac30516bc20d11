import type { Random } from '../../rules/random.js';
import type { Store } from '../../store/types.js';
import type { BoardMessage, InteractionToken, Place } from '../documents/game.js';

export type GameKind = 'solo' | 'duel' | 'tournament';

/** All that the referee's functions know of the world. */
export interface Referee {
  readonly store: Store;
  readonly now: () => number;
  readonly random: Random;
  /** The turn where a server has set none. */
  readonly turnSeconds: number;
  readonly testing: boolean;
  /** Since when players on this route have been served without a break; now, if they are not. */
  readonly steadySince: (route: string) => number;
  readonly onEnded: (kind: GameKind) => void;
  /** Called after the commit that recorded a match. */
  readonly onResult: (result: MatchResult) => void;
}

/** A match that entered the records. */
export interface MatchResult {
  /** No other result has the same id. */
  readonly id: string;
  readonly kind: GameKind;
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

/** Something that a person did. */
export interface Action {
  /** Unique, and the id of any game that the action creates, so that a repeat creates no second one. */
  readonly id: string;
  readonly userId: string;
  readonly place: Place;
  readonly locale: string;
  /** True if they may manage the server. */
  readonly manager: boolean;
  /** When they did it, on the chat service's clock. */
  readonly sentAt: number;
  /** How far our clock is ahead of that one. */
  readonly clockSkew: number;
  readonly pass: InteractionToken;
  /** The public message that the answer will draw the game on, if there is one. */
  readonly board: BoardMessage | null;
}

/** When something due at `dueAt` may really happen: not before the bot has worked for `grace` on end. */
export function afterGrace(
  referee: Referee,
  { dueAt, route, grace }: { dueAt: number; route: string; grace: number },
): number {
  return grace === 0 ? dueAt : Math.max(dueAt, referee.steadySince(route) + grace);
}
