import { SECOND } from '../../base/time.js';
import { type Duel, isStale, lockIn, type Seen, type Turn } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import { type Move, movesOf } from '../../rules/variants.js';
import type { Refusal } from './refusals.js';
import type { Effects, GameTransaction } from './transaction.js';

const LONGEST_DOUBLE_CLICK = 5 * SECOND;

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

/** What to tell a player whose move was for an earlier round. */
export function staleNews({ action }: GameTransaction, duel: Duel, seat: Seat): Effects {
  const sinceRoundOpened = (action?.sentAt ?? 0) - duel.turn.openedAt;
  return {
    stale: sinceRoundOpened > LONGEST_DOUBLE_CLICK ? 'old board' : 'double click',
    ...waitingMove(duel, seat),
  };
}

export function waitingMove(duel: Duel, seat: Seat): Effects {
  const move = duel.hidden[seat];
  return move ? { ownMove: move } : {};
}
