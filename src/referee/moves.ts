import { type Duel, isStale, lockIn, type Seen, type Turn } from '../rules/duel.js';
import type { Seat } from '../rules/match.js';
import { type Move, movesOf } from '../rules/variants.js';
import type { Refusal } from './refusals.js';

export interface Attempt {
  /** Undefined for a word that is no move at all. */
  readonly move: Move | undefined;
  readonly seen: Seen;
}

/** Rules on a move in any duel: against the computer, a friend, or in a tournament. */
export function attemptMove(
  duel: Duel,
  seat: Seat,
  { move, seen }: Attempt,
  nextTurn: Turn,
): Duel | Refusal | 'stale' {
  const { variant } = duel.match;
  if (!move || !movesOf(variant).includes(move)) return { refused: 'unknownMove', variant };
  if (isStale(duel, seen)) return 'stale';
  const earlier = duel.hidden[seat];
  return earlier ? { refused: 'alreadyMoved', move: earlier } : lockIn(duel, seat, move, nextTurn);
}

export function waitingMove(duel: Duel, seat: Seat): { ownMove?: Move } {
  const move = duel.hidden[seat];
  return move ? { ownMove: move } : {};
}
