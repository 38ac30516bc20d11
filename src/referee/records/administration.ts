import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Store, Transaction } from '../../store/types.js';
import { collectionNamed } from '../documents/collections.js';
import { histories } from '../documents/history.js';
import { type DocumentRef, parseRef, seasonIndex, userIndex } from '../documents/indexes.js';
import { inSeason, loadPlayer, playerId, players, savePlayer, withoutRecord } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import { loadServer, type ServerSettings, servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { ladderPage, type Standing } from './standings.js';

/** Small enough that one commit does not delay a button press. */
const DOCUMENTS_PER_COMMIT = 100;

export interface SeasonEnd {
  readonly language: string | null;
  readonly season: number;
  readonly standings: readonly Standing[];
}

export function changeSettings(
  store: Store,
  guildId: string,
  changes: Partial<ServerSettings>,
): Promise<ServerSettings | Refusal> {
  return store.update<ServerSettings | Refusal>(guildId, async (transaction) => {
    if (await transaction.isDamaged(servers, guildId)) return { refused: 'damagedRecord' };
    const server = await loadServer(transaction, guildId);
    const settings = { ...server.settings, ...changes };
    if (Object.keys(changes).length > 0) transaction.put(servers, guildId, { ...server, settings });
    return settings;
  });
}

/** Clears a player's record, rating, history and head-to-heads in one server. Titles and live games stay. */
export async function resetPlayer(
  store: Store,
  guildId: string,
  userId: string,
): Promise<Refusal | undefined> {
  if (await store.isDamaged(players, playerId(guildId, userId))) return { refused: 'damagedRecord' };
  await store.update(playerId(guildId, userId), async (transaction) => {
    savePlayer(transaction, withoutRecord(await loadPlayer(transaction, guildId, userId)));
    await transaction.discard(histories, playerId(guildId, userId));
  });
  const query = { prefix: `${rivalries.name}/${guildId}:`, limit: DOCUMENTS_PER_COMMIT };
  let members = await store.members(userIndex(userId), query);
  while (members.length > 0) {
    const ids = members.map((member) => parseRef(member).id);
    await store.update(guildId, (transaction) =>
      Promise.all(ids.map((id) => transaction.discard(rivalries, id))),
    );
    await yieldToEventLoop();
    members = await store.members(userIndex(userId), { ...query, after: members.at(-1) });
  }
  return undefined;
}

/**
 * Only raises the season's number, so it is one commit whatever the server's size: older records read as
 * empty until they are swept. The caller names the season, so that a double click does not end two.
 */
export async function endSeason(
  { store, now }: Referee,
  guildId: string,
  season: number,
): Promise<SeasonEnd | Refusal> {
  if (await store.isDamaged(servers, guildId)) return { refused: 'damagedRecord' };
  const standings = await ladderPage(store, guildId, season, 1);
  const ended = await store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    if (server.season !== season) return undefined;
    transaction.put(servers, guildId, { ...server, season: season + 1, sweepAt: now() });
    return server;
  });
  if (!ended) return { refused: 'confirmationExpired' };
  return {
    language: ended.settings.language,
    season,
    standings,
  };
}

/** Clears one batch of past seasons' documents, and resolves to true once none is left. */
export async function sweepPastSeasons(store: Store, guildId: string): Promise<boolean> {
  const { season } = await loadServer(store, guildId);
  const index = seasonIndex(guildId);
  const batch = (await store.range(index, { max: season - 1, limit: DOCUMENTS_PER_COMMIT })).map(
    ({ member }) => ({ member, ...parseRef(member) }),
  );
  const isLast = batch.length < DOCUMENTS_PER_COMMIT;
  const wasFound = await store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    if (isLast && server.season === season) transaction.put(servers, guildId, { ...server, sweepAt: null });
    return Promise.all(batch.map((ref) => clearIfPast(transaction, ref, season)));
  });
  // The entries of lost documents would otherwise fill every later batch.
  for (const { member, collection, id } of batch.filter((_, position) => !wasFound[position])) {
    await store.removeStaleEntry(index, member, collectionNamed(collection), id);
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
