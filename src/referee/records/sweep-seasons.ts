import type { Store, Transaction } from '../../store/types.js';
import { collectionNamed } from '../documents/collections.js';
import { DOCUMENTS_PER_BATCH, type DocumentRef, parseRef, seasonIndex } from '../documents/indexes.js';
import { inSeason, players, savePlayer } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import { loadServer, servers } from '../documents/server.js';

/** Clears one batch of past seasons' documents, and resolves to true once none is left. */
export async function sweepPastSeasons(store: Store, guildId: string): Promise<boolean> {
  const { season } = await loadServer(store, guildId);
  const index = seasonIndex(guildId);
  const batch = (await store.range(index, { max: season - 1, limit: DOCUMENTS_PER_BATCH })).map((entry) => ({
    entry,
    ...parseRef(entry.member),
  }));
  const isLast = batch.length < DOCUMENTS_PER_BATCH;
  const wasFound = await store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    if (isLast && server.season === season) transaction.put(servers, guildId, { ...server, sweepAt: null });
    return Promise.all(batch.map((ref) => clearIfPast(transaction, ref, season)));
  });
  // The entries of lost documents would otherwise fill every later batch.
  for (const { entry, collection, id } of batch.filter((_, position) => !wasFound[position])) {
    await store.removeStaleEntry(index, entry, collectionNamed(collection), id);
  }
  return isLast;
}

/** Resolves to false if there was nothing to clear. */
async function clearIfPast(
  transaction: Transaction,
  { collection, id }: DocumentRef,
  season: number,
): Promise<boolean> {
  if (collection === players.name) {
    const player = await transaction.get(players, id);
    if (!player || player.season >= season) return false;
    savePlayer(transaction, inSeason(player, season));
  } else {
    const rivalry = await transaction.get(rivalries, id);
    if (!rivalry || rivalry.season >= season) return false;
    transaction.delete(rivalries, id);
  }
  return true;
}
