import QuickLRU from 'quick-lru';
import { games } from '../documents/game.js';
import { batchesNaming } from '../documents/indexes.js';
import { playerId, players } from '../documents/player.js';
import { pastSeasons } from '../documents/season.js';
import { changeGame } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import type { Named } from './standings.js';

const NAMES_REMEMBERED = 10_000;

/** Gives a `refreshName` that does not even read the store for someone whom it has just seen under the same name. */
export function createNameRefresher(referee: Referee): (action: Action) => Promise<void> {
  const seen = new QuickLRU<string, string>({ maxSize: NAMES_REMEMBERED });
  return async (action) => {
    const id = playerId(action.place.guildId, action.userId);
    if (seen.get(id) === action.name) return;
    await refreshName(referee, action);
    seen.set(id, action.name);
  };
}

/** Replaces an older name in the user's record, live games and archive places in this server. It creates nothing. */
export async function refreshName(referee: Referee, { place, userId, name }: Action): Promise<void> {
  const { store } = referee;
  const id = playerId(place.guildId, userId);
  const live = await store.update(id, async (transaction) => {
    const player = await transaction.get(players, id);
    if (player && player.name !== name) transaction.put(players, id, { ...player, name });
    return player?.live ?? [];
  });

  for (const { gameId } of live) {
    if (((await store.get(games, gameId))?.names[userId] ?? name) === name) continue;
    await changeGame(referee, gameId, null, async (_, game) => ({
      game: { ...game, names: { ...game.names, [userId]: name } },
      isInvisible: true,
    }));
  }

  const isOutdated = (entry: Named): boolean => entry.userId === userId && entry.name !== name;
  const renamed = <T extends Named>(entry: T): T => (isOutdated(entry) ? { ...entry, name } : entry);
  for await (const seasonIds of batchesNaming(store, userId, `${pastSeasons.name}/${place.guildId}:`)) {
    for (const seasonId of seasonIds) {
      await store.update(seasonId, async (transaction) => {
        const past = await transaction.get(pastSeasons, seasonId);
        if (!past || ![...past.standings, ...past.champions].some(isOutdated)) return;
        const [standings, champions] = [past.standings.map(renamed), past.champions.map(renamed)];
        transaction.put(pastSeasons, seasonId, { ...past, standings, champions });
      });
    }
  }
}
