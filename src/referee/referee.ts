import type { Random } from '../rules/random.js';
import type { Store } from '../store/types.js';
import type { Anchor, Pass, Place } from './documents/game.js';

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
  readonly pass: Pass;
  /** The public message that the answer will draw the game on, if there is one. */
  readonly board: Anchor | null;
}

/** When something due at `dueAt` may really happen: not before the bot has worked for `grace` on end. */
export function afterGrace(
  referee: Referee,
  { dueAt, route, grace }: { dueAt: number; route: string; grace: number },
): number {
  return grace === 0 ? dueAt : Math.max(dueAt, referee.steadySince(route) + grace);
}
