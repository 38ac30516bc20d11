// A slow duel has no running clock. Every press brings a fresh token, and that is when the bot speaks.
import { DAY, MINUTE, WEEK } from '../../base/time.js';
import { type Duel, idleSeats, timeOut } from '../../rules/duel.js';
import { otherSeat, type Pair, type Seat } from '../../rules/match.js';
import type { MatchGame, Slow } from '../documents/match.js';
import type { GameTransaction } from '../game/commit.js';
import type { Refusal } from '../game/refusals.js';

export const SLOW_CHALLENGE_LIFE = WEEK;
const ABANDONED_AFTER = 2 * WEEK;
const CLAIM_AFTER = 2 * DAY;
/** A player who could not press during an outage gets this long to come back. */
const NO_CLAIM_AFTER_OUTAGE = 15 * MINUTE;

export type SlowGame = MatchGame & { readonly slow: Slow };

export function isSlow(game: MatchGame): game is SlowGame {
  return game.slow !== null;
}

/** Any move gives the duel another two weeks. The challenger's first move leaves the challenge its own time. */
export function afterSlowMove({ now }: GameTransaction, game: SlowGame, duel: Duel): SlowGame {
  const deadline = game.phase === 'challenge' ? duel.turn.deadline : now + ABANDONED_AFTER;
  return {
    ...game,
    slow: { ...game.slow, waitingSince: now, toldAt: [null, null] },
    duel: { ...duel, turn: { ...duel.turn, deadline, remindAt: null } },
  };
}

export function markTold(game: SlowGame, seat: Seat, at: number): SlowGame {
  const { heardAt, toldAt } = game.slow;
  const withSeat = <T>([first, second]: Pair<T>, value: T): Pair<T> =>
    seat === 0 ? [value, second] : [first, value];
  return {
    ...game,
    slow: { ...game.slow, heardAt: withSeat(heardAt, at), toldAt: withSeat(toldAt, toldAt[seat] ?? at) },
  };
}

/** The duel as a time-out would end it, if the other player has known for long enough that it is their move. */
export function judgeClaim(
  { referee, now, action }: GameTransaction,
  { duel, slow, place }: SlowGame,
  seat: Seat,
): Duel | Refusal | 'never told' {
  if (idleSeats(duel).includes(seat)) return { refused: 'moveBeforeClaim' };
  const toldAt = slow.toldAt[otherSeat(seat)];
  if (toldAt === null) return 'never told';
  const worksAt = Math.max(toldAt + CLAIM_AFTER, referee.steadySince(place.route) + NO_CLAIM_AFTER_OUTAGE);
  return now >= worksAt
    ? timeOut(duel)
    : { refused: 'claimTooSoon', retryAt: worksAt - (action?.clockSkew ?? 0) };
}
