import type { Collection } from '../../store/types.js';
import { finishBan } from '../actions/bans.js';
import { endIfOutOfTime, kindOf } from '../actions/kinds.js';
import { bans } from '../documents/ban.js';
import { championRoles } from '../documents/champion-role.js';
import { collectionNamed, EXPIRING } from '../documents/collections.js';
import { erasures } from '../documents/erasure.js';
import { expiresAt, games } from '../documents/game.js';
import { type Alarm, CLOCKS } from '../documents/indexes.js';
import { outboxes } from '../documents/outbox.js';
import { playerExpiresAt, players } from '../documents/player.js';
import { servers } from '../documents/server.js';
import { changeGame, commit, type Ruling } from '../game/commit.js';
import type { Referee } from '../game/referee.js';
import { saveChampionRole } from '../records/champion-role.js';
import { endSeasonIfDue } from '../records/seasons.js';
import { sweepPastSeasons } from '../records/sweep-seasons.js';
import { continueErasure } from './erasure.js';

/** A long chore is done a batch at a time, and its alarm stays due until the last. */
export type AlarmOutcome = 'done' | 'more to do';

/**
 * Does what an alarm stands for. The alarm's document is checked again first, so an alarm that runs twice,
 * or just after a move, is harmless.
 */
export async function runAlarm(referee: Referee, alarm: Alarm): Promise<AlarmOutcome> {
  const { store } = referee;
  const { id } = alarm;
  const collection = collectionNamed(alarm.collection);
  // An erasure's document says only that it is due, so it goes on even if that is lost.
  if (collection === erasures && !(await continueErasure(referee, id))) return 'more to do';
  if (collection === players) await deleteIfExpired(referee, players, id, playerExpiresAt);
  // An earlier release that runs beside this one may have written a player and left their alarm behind.
  if (collection === players || (await store.get(collection, id)) === undefined) {
    await store.removeStaleEntry(CLOCKS, { member: alarm.member, score: alarm.dueAt }, collection, id);
    return 'done';
  }
  if (collection === outboxes) void referee.onOutbox(id);
  if (collection === championRoles) await moveRoleChangeToOutbox(referee, id);
  if (collection === bans) await finishBan(referee, id);
  if (collection === servers) {
    await endSeasonIfDue(referee, id);
    return (await sweepPastSeasons(store, id)) ? 'done' : 'more to do';
  }
  const expiring = EXPIRING.find(({ name }) => name === collection.name);
  if (expiring) await deleteIfExpired(referee, expiring, id, (document) => document.expiresAt);
  if (collection === games)
    await (alarm.isGameClock ? checkClocks(referee, id) : deleteIfExpired(referee, games, id, expiresAt));
  return 'done';
}

function checkClocks(referee: Referee, gameId: string): Promise<Ruling> {
  return changeGame(referee, gameId, null, async (tx, game) => {
    const ended = await endIfOutOfTime(tx, game);
    return ended ? { game: ended } : kindOf(game).onAlarm(tx, game);
  });
}

/** Only a role that an earlier release stored has an alarm of its own. */
function moveRoleChangeToOutbox(referee: Referee, guildId: string): Promise<void> {
  return commit(referee, guildId, null, async (tx) => {
    const role = await tx.get(championRoles, guildId);
    if (role) await saveChampionRole(tx, guildId, role);
  });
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
