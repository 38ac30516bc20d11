import { MINUTE } from '../../base/time.js';
import { hashedId } from '../documents/fields.js';
import type { MatchGame } from '../documents/match.js';
import { pingCooldownId, pingCooldowns } from '../documents/ping-cooldown.js';
import { unplayedChallenges } from '../documents/unplayed.js';
import type { GameTransaction } from '../game/commit.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';

/** Someone who did not accept is not pinged by that challenger again for this long. */
export const PING_COOLDOWN = 10 * MINUTE;
const MOST_UNPLAYED = 5;
const UNPLAYED_COUNTS_FOR = 10 * MINUTE;

/** Sets or lifts the cooldown between a challenge's two people, and says whether one was in force. */
export async function setPingCooldown(
  tx: GameTransaction,
  { challengerId, opponentId }: MatchGame,
  expiresAt: number | null,
): Promise<boolean> {
  if (opponentId === null) return false;
  const id = pingCooldownId(challengerId, opponentId);
  const cooldown = await tx.get(pingCooldowns, id);
  if (expiresAt === null) tx.delete(pingCooldowns, id);
  else tx.put(pingCooldowns, id, { expiresAt });
  return cooldown !== undefined && cooldown.expiresAt > tx.now;
}

/** Challenging and withdrawing in a loop would let one person ping a whole server. */
export async function refuseIfManyUnplayed(
  tx: GameTransaction,
  action: Action,
): Promise<Refusal | undefined> {
  if (!tx.referee.limitsUsers) return undefined;
  const liftsAt = (await stillCounting(tx, action.userId)).at(-MOST_UNPLAYED);
  return liftsAt === undefined ? undefined : { refused: 'manyUnplayed', retryAt: liftsAt - action.clockSkew };
}

export async function countUnplayed(tx: GameTransaction, challengerId: string): Promise<void> {
  if (!tx.referee.limitsUsers) return;
  const expiresAt = tx.now + UNPLAYED_COUNTS_FOR;
  const countUntil = [...(await stillCounting(tx, challengerId)), expiresAt].slice(-MOST_UNPLAYED);
  tx.put(unplayedChallenges, hashedId(challengerId), { countUntil, expiresAt });
}

async function stillCounting(tx: GameTransaction, userId: string): Promise<number[]> {
  const unplayed = await tx.get(unplayedChallenges, hashedId(userId));
  return unplayed?.countUntil.filter((time) => time > tx.now) ?? [];
}
