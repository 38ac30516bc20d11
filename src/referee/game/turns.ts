import type { Duel, Turn } from '../../rules/duel.js';
import { type Due, type GameFields, timeToReminder, turnLength } from '../documents/game-fields.js';
import type { Referee } from './referee.js';
import type { GameTransaction } from './transaction.js';

/** The timing of a round that opens with the change being made to `game`. */
export function nextTurn({ now, action }: GameTransaction, game: GameFields): Turn {
  return {
    version: game.version + 1,
    // The round opens after the action that opens it, so that a repeat of that action is stale.
    openedAt: action ? Math.max(now - action.clockSkew, action.sentAt + 1) : now,
    deadline: now + turnLength(game),
    remindAt: now + timeToReminder(game),
  };
}

/** When something that is due may really happen. An outage puts it off, without a write to any game. */
export function afterGrace(referee: Referee, shardKey: string, { dueAt, grace }: Due): number {
  return grace === 0 ? dueAt : Math.max(dueAt, referee.steadySince(shardKey) + grace);
}

/** A deadline as it really stands: after an outage, everyone gets a full turn. */
export function runsOutAt(referee: Referee, game: GameFields, deadline: number): number {
  return afterGrace(referee, game.place.route, { dueAt: deadline, grace: turnLength(game) });
}

export function hasRunOut({ referee, now }: GameTransaction, game: GameFields, deadline: number): boolean {
  return now >= runsOutAt(referee, game, deadline);
}

export function needsReminder({ referee, now }: GameTransaction, game: GameFields, { turn }: Duel): boolean {
  if (turn.remindAt === null) return false;
  return now >= afterGrace(referee, game.place.route, { dueAt: turn.remindAt, grace: timeToReminder(game) });
}
