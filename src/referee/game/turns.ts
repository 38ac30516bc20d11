import type { Duel, Turn } from '../../rules/duel.js';
import { type Due, type GameFields, timeToReminder, turnLength } from '../documents/game-fields.js';
import type { GameTransaction } from './commit.js';
import type { Referee } from './referee.js';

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
