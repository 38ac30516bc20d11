import { MINUTE } from '../../base/time.js';
import { otherSeat, type Seat } from '../../rules/match.js';
import { pingCooldownId, pingCooldowns } from '../documents/limits.js';
import type { MatchGame } from '../documents/match.js';
import type { GameTransaction } from '../game/commit.js';
import { queueNews, queueResult } from '../game/outbox.js';
import { isSlow, type SlowGame } from './slow.js';

/** Someone whose round or challenge has been open for this long may well have looked away. */
const LOOKS_AWAY_AFTER = MINUTE;
/** Someone who pressed or was pinged this recently is probably still looking. */
const QUIET_FOR = 10 * MINUTE;
/** Someone who did not accept is not pinged by that challenger again for this long. */
const PING_COOLDOWN = 10 * MINUTE;

/** Tells the other player of a slow duel that it is their move, and says when that ping is due. */
export async function pingToMove(tx: GameTransaction, game: SlowGame, moverSeat: Seat): Promise<number> {
  const otherId = moverSeat === 0 ? game.opponentId : game.challengerId;
  if (otherId === null) return Infinity;
  const dueAt = pingDueAt(tx, game, otherSeat(moverSeat));
  await queueNews(tx, game, 'turn', [otherId], dueAt);
  return dueAt;
}

/** Tells these players how it ended, unless it was by a press that they were probably there to see. */
export async function pingResult(
  tx: GameTransaction,
  game: MatchGame,
  userIds: readonly (string | null)[],
): Promise<void> {
  const { action, now } = tx;
  const others = userIds.filter((userId) => userId !== null && userId !== action?.userId);
  if (game.computer || others.length === 0) return;
  if (!action) return queueResult(tx, game, others);
  if (isSlow(game))
    return queueResult(tx, game, others, pingDueAt(tx, game, others[0] === game.challengerId ? 0 : 1));
  if (now - action.clockSkew >= game.duel.turn.openedAt + LOOKS_AWAY_AFTER)
    await queueResult(tx, game, others);
}

/** A ping for someone who pressed or was pinged a moment ago waits, and is dropped if they press meanwhile. */
function pingDueAt({ now }: GameTransaction, { slow }: SlowGame, seat: Seat): number {
  return Math.max(now, slow.heardAt[seat] + QUIET_FOR);
}

/** Starts the cooldown between a challenge's two people at a time, or lifts it, and says whether one was in force. */
export async function setPingCooldown(
  tx: GameTransaction,
  { challengerId, opponentId }: MatchGame,
  from: number | null,
): Promise<boolean> {
  if (opponentId === null) return false;
  const id = pingCooldownId(challengerId, opponentId);
  const cooldown = await tx.get(pingCooldowns, id);
  if (from === null) tx.delete(pingCooldowns, id);
  else tx.put(pingCooldowns, id, { expiresAt: from + PING_COOLDOWN });
  return cooldown !== undefined && cooldown.expiresAt > tx.now;
}
