import { SECOND } from '../../base/time.js';
import { type Duel, isStale, lockIn, type Seen } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import { type Move, movesOf } from '../../rules/variants.js';
import type { GameFields } from '../documents/game-fields.js';
import type { Change, GameTransaction } from './commit.js';
import type { Refusal } from './refusals.js';
import { nextTurn } from './turns.js';

const LONGEST_DOUBLE_CLICK = 5 * SECOND;

/** A move that a player has sent, which may or may not count. */
export interface Attempt {
  /** Undefined for a typed word that is no move at all. */
  readonly move: Move | undefined;
  readonly seen: Seen;
}

/** Judges a move in any duel: against the computer, against a friend, or in a tournament. */
export function attemptMove(
  tx: GameTransaction,
  game: GameFields,
  duel: Duel,
  seat: Seat,
  { move, seen }: Attempt,
): Duel | Refusal | Required<Pick<Change, 'stale'>> {
  const { variant } = duel.match;
  if (!move || !movesOf(variant).includes(move)) return { refused: 'unknownMove', variant };
  if (isStale(duel, seen)) {
    const sinceRoundOpened = (tx.action?.sentAt ?? 0) - duel.turn.openedAt;
    return { stale: sinceRoundOpened > LONGEST_DOUBLE_CLICK ? 'old board' : 'double click' };
  }
  const earlier = duel.hidden[seat];
  return earlier ? { refused: 'alreadyMoved', move: earlier } : lockIn(duel, seat, move, nextTurn(tx, game));
}
