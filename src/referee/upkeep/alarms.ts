import type { Collection } from '../../store/types.js';
import { checkClocks } from '../actions/play.js';
import { erasures } from '../documents/erasure.js';
import { games, KEPT_AFTER_END } from '../documents/game.js';
import { hushes } from '../documents/hush.js';
import type { Alarm } from '../documents/indexes.js';
import { quotas } from '../documents/quota.js';
import { servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import { changeGame, type GameUpdate } from '../game/transaction.js';
import { sweepPastSeasons } from '../records/administration.js';
import { finishErasure } from './erasure.js';

/**
 * Does what an alarm stands for. Its document is checked again first, so an alarm that rings twice,
 * or just after a move, is harmless. `show` gets each game that changed.
 */
export async function ring(
  referee: Referee,
  alarm: Alarm,
  show: (report: GameUpdate) => void,
): Promise<void> {
  const { collection, id } = alarm;
  switch (collection) {
    case games.name:
      // Only a live game's alarm has a grace.
      if (alarm.grace > 0) return ringInGame(referee, id, show);
      return deleteIfExpired(referee, games, id, ({ endedAt }) => (endedAt ?? Infinity) + KEPT_AFTER_END);
    case hushes.name:
      return deleteIfExpired(referee, hushes, id, ({ expiresAt }) => expiresAt);
    case quotas.name:
      return deleteIfExpired(referee, quotas, id, ({ expiresAt }) => expiresAt);
    case servers.name:
      return sweepPastSeasons(referee.store, id);
    case erasures.name:
      return finishErasure(referee, id, show);
    default:
      throw new Error(`An alarm names an unknown collection, ${collection}.`);
  }
}

async function ringInGame(
  referee: Referee,
  gameId: string,
  show: (report: GameUpdate) => void,
): Promise<void> {
  const report = await changeGame(referee, gameId, null, async (table, game) =>
    game.endedAt === null ? checkClocks(table, game) : { game },
  );
  if (!isRefusal(report) && report.changed) show(report);
}

function deleteIfExpired<T>(
  { store, now }: Referee,
  collection: Collection<T>,
  id: string,
  expiresAt: (document: T) => number,
): Promise<void> {
  return store.update(id, async (transaction) => {
    const document = await transaction.get(collection, id);
    if (document !== undefined && expiresAt(document) <= now()) transaction.delete(collection, id);
  });
}
