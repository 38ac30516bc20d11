import { SECOND } from '../../base/time.js';
import { isKnownUser } from '../documents/fields.js';
import type { GameFields } from '../documents/game-fields.js';
import { canPost } from '../documents/messages.js';
import { type News, type OutboxEntry, outboxes } from '../documents/outbox.js';
import type { GameTransaction } from './commit.js';

const ANSWERED_WITHIN = 3 * SECOND;

/** Stores news of the change that is being made to `game`. It is sent once that change is committed. */
export function queueNews(
  tx: GameTransaction,
  game: GameFields,
  about: News['about'],
  userIds: readonly string[] = [],
  dueAt: number = tx.now,
): Promise<void> {
  // The answer to this action may yet bring a way to post, which is better than the channel's own route.
  const firstTryAt = tx.action && !canPost(game, tx.now) ? Math.max(dueAt, tx.now + ANSWERED_WITHIN) : dueAt;
  return addToOutbox(
    tx,
    game.id,
    game.place.route,
    { about, userIds, version: game.version + 1, dueAt, failures: 0 },
    firstTryAt,
  );
}

export async function addToOutbox(
  tx: GameTransaction,
  id: string,
  shardKey: string,
  entry: OutboxEntry,
  firstTryAt: number = entry.dueAt,
): Promise<void> {
  const before = await tx.get(outboxes, id);
  // A damaged outbox would otherwise silence its game for good.
  if (!before) await tx.discard(outboxes, id);
  // Newer news overtakes older news of its sort, except that reminders and role changes each stand for themselves.
  const overtakes = entry.about !== 'reminder' && entry.about !== 'championRole';
  const earlier = (before?.entries ?? []).filter(({ about }) => !overtakes || about !== entry.about);
  tx.put(outboxes, id, {
    shardKey,
    entries: [...earlier, entry],
    nextTryAt: Math.min(before?.nextTryAt ?? Infinity, firstTryAt),
    claimedUntil: before?.claimedUntil ?? 0,
  });
  if (firstTryAt <= tx.now) tx.afterCommit.push(() => tx.referee.onOutbox(id));
}

/** True if such news of the game is still waiting to be sent. */
export async function isUntold(
  tx: GameTransaction,
  game: GameFields,
  about: News['about'],
): Promise<boolean> {
  return (await tx.get(outboxes, game.id))?.entries.some((entry) => entry.about === about) ?? false;
}

/** Tells these users that the game has ended, except the one who ended it, and any who have been erased. */
export function queueResult(
  tx: GameTransaction,
  game: GameFields,
  userIds: readonly (string | null)[],
  dueAt?: number,
): Promise<void> {
  const others = [...new Set(userIds)].filter(isKnownUser).filter((userId) => userId !== tx.action?.userId);
  return queueNews(tx, game, 'result', others, dueAt);
}

/** Makes all that waits in an outbox due now, and says whether there is anything. */
export async function stopPostponing(tx: GameTransaction, id: string): Promise<boolean> {
  const outbox = await tx.get(outboxes, id);
  const entries = outbox?.entries.map((entry) => ({ ...entry, dueAt: Math.min(entry.dueAt, tx.now) }));
  if (outbox && entries) tx.put(outboxes, id, { ...outbox, entries, nextTryAt: tx.now });
  return outbox !== undefined;
}
