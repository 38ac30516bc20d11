// Nobody loses a round that they were not shown. A round starts out as shown to nobody. Once Discord has
// accepted a board that shows it, it is marked as shown, and only a player who was shown it can time out.
import { DAY, MINUTE, SECOND } from '../../base/time.js';
import { type Duel, endDuel, idleSeats, timeOut } from '../../rules/duel.js';
import type { Pair, Seat } from '../../rules/match.js';
import { type GameFields, timeToReminder, turnLength } from '../documents/game-fields.js';
import { canPost } from '../documents/messages.js';
import type { GameTransaction } from './commit.js';

/** A board that lands this soon after its round opened does not move the deadline that it shows. */
const USUAL_DELAY = 2 * SECOND;
const GIVE_UP_AFTER = DAY;

/** A write to a board that Discord has accepted. */
export interface Showing {
  /** Whose private board it was. Null stands for the public board, which everyone can see. */
  readonly userId: string | null;
  readonly version: number;
  readonly at: number;
}

/** A player who is shown a round late gets a full turn from then. */
export function markShown(
  game: GameFields,
  duel: Duel,
  userIds: Pair<string | null | undefined>,
  { userId, version, at }: Showing,
): Duel {
  const { turn } = duel;
  const isShown = (seat: Seat): boolean => turn.shown[seat] || userId === null || userId === userIds[seat];
  const shown = [isShown(0), isShown(1)] as const;
  if (version < turn.version || shown.every((value, seat) => value === turn.shown[seat])) return duel;
  const start = clockStart(game, at);
  const deadline = Math.max(turn.deadline, start + turnLength(game));
  const remindAt = turn.remindAt && Math.max(turn.remindAt, start + timeToReminder(game));
  return { ...duel, turn: { ...turn, shown, deadline, remindAt } };
}

/** When a round's time starts to count, if its board landed at `shownAt`. */
export function clockStart(game: GameFields, shownAt: number): number {
  return shownAt - Math.min(USUAL_DELAY, turnLength(game) / 10);
}

/**
 * The duel once its deadline has passed. If an idle player was never shown the round, the deadline is put
 * off, and that change draws the boards again. After a day of that, the duel ends with no loser.
 */
export function afterDeadline(tx: GameTransaction, game: GameFields, duel: Duel): Duel {
  const { turn } = duel;
  if (idleSeats(duel).every((seat) => turn.shown[seat])) return timeOut(duel);
  const deadline = nextTryToShow(tx, game, turn.openedAt);
  if (deadline === undefined) return endDuel(duel, { reason: 'unshown', loser: null });
  return { ...duel, turn: { ...turn, deadline, remindAt: null } };
}

/** The new deadline of a round that could not be shown, or undefined when it is time to give up. */
export function nextTryToShow(
  { now }: GameTransaction,
  game: GameFields,
  openedAt: number,
): number | undefined {
  if (now >= openedAt + GIVE_UP_AFTER) return undefined;
  // If only a press can show the round, there is no point in waking often.
  return now + Math.max(turnLength(game), canPost(game, now) ? 0 : MINUTE);
}
