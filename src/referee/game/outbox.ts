import type { GameFields } from '../documents/game-fields.js';
import type { News, OutboxEntry } from '../documents/outbox.js';
import { outboxes } from '../documents/outbox.js';
import type { GameTransaction } from './commit.js';

/** Stores news of the change that is being made to `game`. It is sent once that change is committed. */
export function queueNews(
  tx: GameTransaction,
  game: GameFields,
  about: News['about'],
  userIds: readonly string[] = [],
): Promise<void> {
  return addToOutbox(tx, game.id, game.place.route, {
    about,
    userIds,
    version: game.version + 1,
    dueAt: tx.now,
    failures: 0,
  });
}

export async function addToOutbox(
  tx: GameTransaction,
  id: string,
  shardKey: string,
  entry: OutboxEntry,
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
    nextTryAt: Math.min(before?.nextTryAt ?? Infinity, entry.dueAt),
    claimedUntil: before?.claimedUntil ?? 0,
  });
  tx.afterCommit.push(() => tx.referee.onOutbox(id));
}

/** True if such news of the game is still waiting to be sent. */
export async function isUntold(
  tx: GameTransaction,
  game: GameFields,
  about: News['about'],
): Promise<boolean> {
  return (await tx.get(outboxes, game.id))?.entries.some((entry) => entry.about === about) ?? false;
}
