// A slow duel has no running clock. Every press brings a fresh token, and that is when the bot speaks.
import { DAY, MINUTE, WEEK } from '../../base/time.js';
import { type Duel, idleSeats, timeOut } from '../../rules/duel.js';
import { otherSeat, type Seat } from '../../rules/match.js';
import type { MatchGame, Slow } from '../documents/match.js';
import { canPost } from '../documents/messages.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { queueNews } from '../game/outbox.js';
import type { Refusal } from '../game/refusals.js';

export const SLOW_CHALLENGE_LIFE = WEEK;
const ABANDONED_AFTER = 2 * WEEK;
const CLAIM_AFTER = 2 * DAY;
/** A player who could not press during an outage gets this long to come back. */
const NO_CLAIM_AFTER_OUTAGE = 15 * MINUTE;
/** Someone who pressed or was pinged this recently is probably still looking. */
const QUIET_FOR = 10 * MINUTE;

type SlowGame = MatchGame & { readonly slow: Slow };

export function isSlow(game: MatchGame): game is SlowGame {
  return game.slow !== null;
}

/** Any move gives the duel another two weeks. The challenger's first move leaves the challenge its own time. */
export function afterSlowMove({ now }: GameTransaction, game: SlowGame, duel: Duel): SlowGame {
  const deadline = game.phase === 'challenge' ? duel.turn.deadline : now + ABANDONED_AFTER;
  return {
    ...game,
    slow: { ...game.slow, waitingSince: now },
    duel: { ...duel, turn: { ...duel.turn, deadline, remindAt: null } },
  };
}

/** Notes that the player in `seat` is here, and pings the other one unless they were here just now. */
export async function pingOpponentIfSlow(
  tx: GameTransaction,
  game: MatchGame,
  seat: Seat,
  { isTyped = false } = {},
): Promise<Change<MatchGame>> {
  if (!isSlow(game)) return { game };
  const { now } = tx;
  const otherId = seat === 0 ? game.opponentId : game.challengerId;
  const otherHeardAt = game.slow.heardAt[otherSeat(seat)];
  const isDue = otherId !== null && now >= otherHeardAt + QUIET_FOR;
  if (isDue) await queueNews(tx, game, game.endedAt === null ? 'turn' : 'result', [otherId]);
  const otherNow = isDue ? now : otherHeardAt;
  const slow: Slow = { ...game.slow, heardAt: seat === 0 ? [now, otherNow] : [otherNow, now] };
  // Discord shows a command above its follow-ups, so a typed move that is still hidden cannot bring a ping.
  const needsPress = isDue && isTyped && game.duel.hidden[seat] !== null && !canPost(game, now);
  return { game: { ...game, slow }, notice: needsPress ? 'pingNeedsPress' : undefined };
}

/** The duel as a time-out would end it, if the player in `seat` has waited long enough. */
export function judgeClaim(
  { referee, now, action }: GameTransaction,
  game: SlowGame,
  seat: Seat,
): Duel | Refusal {
  const { duel, slow, place } = game;
  if (idleSeats(duel).includes(seat)) return { refused: 'moveBeforeClaim' };
  if (!duel.turn.shown[otherSeat(seat)]) return { refused: 'claimUnshown' };
  const worksAt = Math.max(
    slow.waitingSince + CLAIM_AFTER,
    referee.steadySince(place.route) + NO_CLAIM_AFTER_OUTAGE,
  );
  return now >= worksAt
    ? timeOut(duel)
    : { refused: 'claimTooSoon', retryAt: worksAt - (action?.clockSkew ?? 0) };
}
