import type { Store, Transaction } from '../../store/types.js';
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
): Promise<ServerSettings> {
  return store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    const settings = { ...server.settings, ...changes };
    if (Object.keys(changes).length > 0) transaction.put(servers, guildId, { ...server, settings });
    return settings;
  });
}

/** Clears a player's record, rating and head-to-heads in one server. Titles and live games stay. */
export async function resetPlayer(store: Store, guildId: string, userId: string): Promise<void> {
  const rivalryIds: string[] = [];
  for (let offset = 0, more = true; more; offset += DOCUMENTS_PER_COMMIT) {
    const refs = (await store.range(userIndex(userId), { offset, limit: DOCUMENTS_PER_COMMIT })).map(
      ({ member }) => parseRef(member),
    );
    const here = refs.filter(
      ({ collection, id }) => collection === rivalries.name && id.startsWith(`${guildId}:`),
    );
    rivalryIds.push(...here.map(({ id }) => id));
    more = refs.length === DOCUMENTS_PER_COMMIT;
  }
  await store.update(playerId(guildId, userId), async (transaction) => {
    await Promise.all(rivalryIds.map((id) => transaction.get(rivalries, id)));
    for (const id of rivalryIds) transaction.delete(rivalries, id);
    savePlayer(transaction, withoutRecord(await loadPlayer(transaction, guildId, userId)));
  });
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

/** Clears one batch of past seasons' documents. The server's alarm stays due until none is left. */
export async function sweepPastSeasons(store: Store, guildId: string): Promise<void> {
  const { season } = await loadServer(store, guildId);
  const batch = await store.range(seasonIndex(guildId), { max: season - 1, limit: DOCUMENTS_PER_COMMIT });
  await store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    if (server.season !== season) return;
    if (batch.length < DOCUMENTS_PER_COMMIT) transaction.put(servers, guildId, { ...server, sweepAt: null });
    await Promise.all(batch.map(({ member }) => clearIfPast(transaction, parseRef(member), season)));
  });
}

async function clearIfPast(
  transaction: Transaction,
  { collection, id }: DocumentRef,
  season: number,
): Promise<void> {
  if (collection === players.name) {
    const player = await transaction.get(players, id);
    if (player) savePlayer(transaction, inSeason(player, season));
  } else {
    const rivalry = await transaction.get(rivalries, id);
    if (rivalry && rivalry.season < season) transaction.delete(rivalries, id);
  }
}
