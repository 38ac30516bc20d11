import type { Collection } from '../../store/types.js';
import { changeGame } from '../actions/commit.js';
import type { GameUpdate } from '../actions/game-update.js';
import { kindOf } from '../actions/kinds.js';
import { dailyCaps } from '../documents/daily-cap.js';
import { erasures } from '../documents/erasure.js';
import { expiresAt, games } from '../documents/game.js';
import type { Alarm } from '../documents/indexes.js';
import { pingCooldowns } from '../documents/ping-cooldown.js';
import { servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import { sweepPastSeasons } from '../records/administration.js';
import { finishErasure } from './erasure.js';

/**
 * Does what an alarm stands for, and gives `show` each game that changed. The alarm's document is checked
 * again first, so an alarm that runs twice, or just after a move, is harmless.
 */
export async function runAlarm(
  referee: Referee,
  { collection, id, isGameClock }: Alarm,
  show: (update: GameUpdate) => void,
): Promise<void> {
  switch (collection) {
    case games.name:
      return isGameClock ? checkClocks(referee, id, show) : deleteIfExpired(referee, games, id, expiresAt);
    case pingCooldowns.name:
      return deleteIfExpired(referee, pingCooldowns, id, (cooldown) => cooldown.expiresAt);
    case dailyCaps.name:
      return deleteIfExpired(referee, dailyCaps, id, (cap) => cap.expiresAt);
    case servers.name:
      return sweepPastSeasons(referee.store, id);
    case erasures.name:
      return finishErasure(referee, id, show);
    default:
      throw new Error(`An alarm names an unknown collection, ${collection}.`);
  }
}

async function checkClocks(
  referee: Referee,
  gameId: string,
  show: (update: GameUpdate) => void,
): Promise<void> {
  const update = await changeGame(referee, gameId, null, async (tx, game) => {
    const ended = game.endedAt === null ? await kindOf(game).endIfOutOfTime(tx, game) : game;
    return ended ? { game: ended } : kindOf(game).onAlarm(tx, game);
  });
  if (!isRefusal(update) && update.changed) show(update);
}

function deleteIfExpired<T>(
  { store, now }: Referee,
  collection: Collection<T>,
  id: string,
  expiryOf: (document: T) => number,
): Promise<void> {
  return store.update(id, async (transaction) => {
    const document = await transaction.get(collection, id);
    if (document !== undefined && expiryOf(document) <= now()) transaction.delete(collection, id);
  });
}
