import { MINUTE } from '../../base/time.js';
import type { Seat } from '../../rules/match.js';
import { otherSeat } from '../../rules/match.js';
import type { MatchGame } from '../documents/match.js';
import type { GameTransaction } from '../game/commit.js';
import { queueNews, queueResult } from '../game/outbox.js';
import type { SlowGame } from './slow.js';
import { isSlow, pingDueAt } from './slow.js';

/** Someone whose round or challenge has been open for this long may well have looked away. */
const LOOKS_AWAY_AFTER = MINUTE;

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
