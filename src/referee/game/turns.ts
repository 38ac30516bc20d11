import { SECOND } from '../../base/time.js';
import { type Duel, isStale, lockIn, type Seen, type Turn } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import { type Move, movesOf } from '../../rules/variants.js';
import { type Due, type GameFields, timeToReminder, turnLength } from '../documents/game-fields.js';
import type { Change, GameTransaction } from './commit.js';
import type { Referee } from './referee.js';
import type { Refusal } from './refusals.js';

/** The timing of a round that opens with the change being made to `game`. */
export function nextTurn({ now, action }: GameTransaction, game: GameFields): Turn {
  return {
    version: game.version + 1,
    // The round opens after the action that opens it, so that a repeat of that action is stale.
    openedAt: action ? Math.max(now - action.clockSkew, action.sentAt + 1) : now - game.clockSkew,
    deadline: now + turnLength(game),
    remindAt: now + timeToReminder(game),
    shown: [false, false],
  };
}

/** When something that is due may really happen. An outage puts it off, without a write to any game. */
export function afterGrace(referee: Referee, shardKey: string, { dueAt, grace }: Due): number {
  return grace === 0 ? dueAt : Math.max(dueAt, referee.steadySince(shardKey) + grace);
}

/** A deadline as it really stands: after an outage, everyone gets a full turn. */
function runsOutAt(referee: Referee, game: GameFields, deadline: number): number {
  return afterGrace(referee, game.place.route, { dueAt: deadline, grace: turnLength(game) });
}

/** A deadline for a countdown, which the reader's device works out by the true time and not by ours. */
export function shownDeadline(referee: Referee, game: GameFields, deadline: number): number {
  return runsOutAt(referee, game, deadline) - game.clockSkew;
}

export function hasRunOut({ referee, now }: GameTransaction, game: GameFields, deadline: number): boolean {
  return now >= runsOutAt(referee, game, deadline);
}

export function needsReminder({ referee, now }: GameTransaction, game: GameFields, { turn }: Duel): boolean {
  if (turn.remindAt === null) return false;
  return now >= afterGrace(referee, game.place.route, { dueAt: turn.remindAt, grace: timeToReminder(game) });
}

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
