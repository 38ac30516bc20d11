import type { Duel, Turn } from '../../rules/duel.js';
import { type Game, timeToReminder, turnLength } from '../documents/game.js';
import { afterGrace, type Referee } from './referee.js';
import type { GameTransaction } from './transaction.js';

type Timed = Pick<Game, 'version' | 'turnSeconds'>;

/** The timing of a round that opens with the change being made to `game`. */
export function nextTurn({ now, action }: GameTransaction, game: Timed): Turn {
  return {
    version: game.version + 1,
    // Later than the action that opens it, so that a repeat of that action is stale.
    openedAt: action ? Math.max(now - action.clockSkew, action.sentAt + 1) : now,
    deadline: now + turnLength(game),
    remindAt: now + timeToReminder(game),
  };
}

/** A deadline as it really stands: after an outage, everyone gets a full turn. */
export function runsOutAt(referee: Referee, game: Game, deadline: number): number {
  return afterGrace(referee, { dueAt: deadline, route: game.place.route, grace: turnLength(game) });
}

export function hasRunOut({ referee, now }: GameTransaction, game: Game, deadline: number): boolean {
  return now >= runsOutAt(referee, game, deadline);
}

export function needsReminder({ referee, now }: GameTransaction, game: Game, { turn }: Duel): boolean {
  if (turn.remindAt === null) return false;
  const reminder = { dueAt: turn.remindAt, route: game.place.route, grace: timeToReminder(game) };
  return now >= afterGrace(referee, reminder);
}
