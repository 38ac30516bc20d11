import type { Store } from '../../store/types.js';
import { type PastSeason, pastSeasonId, pastSeasons, SEASONS_KEPT } from '../documents/season.js';
import { loadServer, servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { ladderPage, withNames } from './standings.js';

export interface SeasonEnd extends PastSeason {
  /** The server's language, if it has set one. */
  readonly language: string | null;
}

/**
 * Archives the top ten and raises the season's number, which is one commit whatever the server's size: older
 * records read as empty until they are swept. The caller names the season, so that a double click does not end two.
 */
export async function endSeason(
  { store, now }: Referee,
  guildId: string,
  season: number,
): Promise<SeasonEnd | Refusal> {
  if (await store.isDamaged(servers, guildId)) return { refused: 'damagedRecord' };
  return store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    if (server.season !== season) return { refused: 'confirmationExpired' };
    const past = {
      season,
      endedAt: now(),
      // The ten are read within the commit, so a result, a ban or an erasure meanwhile makes it start again.
      standings: await ladderPage(store, guildId, season, 1, transaction),
      champions: await withNames(transaction, guildId, server.seasonChampions),
    };
    const id = pastSeasonId(guildId, season);
    await Promise.all([
      transaction.discard(pastSeasons, id),
      season > SEASONS_KEPT && transaction.discard(pastSeasons, pastSeasonId(guildId, season - SEASONS_KEPT)),
    ]);
    transaction.put(pastSeasons, id, past);
    const seasonEndsAt = server.seasonEndsAt && startOfNextMonth(now());
    transaction.put(servers, guildId, {
      ...server,
      season: season + 1,
      sweepAt: now(),
      seasonEndsAt,
      seasonChampions: [],
    });
    return { ...past, language: server.settings.language };
  });
}

/** However many months the bot was down for, one season ends. */
export async function endSeasonIfDue(referee: Referee, guildId: string): Promise<void> {
  const { season, seasonEndsAt } = await loadServer(referee.store, guildId);
  if (seasonEndsAt !== null && referee.now() >= seasonEndsAt) await endSeason(referee, guildId, season);
}

export function startOfNextMonth(now: number): number {
  const today = new Date(now);
  return Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1);
}

/** Undefined for the season that is running. */
export async function lookUpPastSeason(
  store: Store,
  guildId: string,
  season: number,
): Promise<SeasonEnd | Refusal | undefined> {
  const [server, past] = await Promise.all([
    loadServer(store, guildId),
    store.get(pastSeasons, pastSeasonId(guildId, season)),
  ]);
  if (season === server.season) return undefined;
  return past ? { ...past, language: server.settings.language } : { refused: 'noSuchSeason' };
}
