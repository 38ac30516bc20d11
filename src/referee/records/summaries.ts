import { sumTallies } from '../../rules/record.js';
import type { Store } from '../../store/types.js';
import { ladderIndex, playerId, players } from '../documents/player.js';
import { loadServer } from '../documents/server.js';
import { isRefusal } from '../game/refusals.js';
import { lookUpScore } from './standings.js';

/** The figures at the top of `/rps score`, for a host's own code. */
export interface RecordSummary {
  /** In this season, against people and the computer together. */
  readonly wins: number;
  readonly losses: number;
  /** This and `rank` are null before a rated match, during a ban, and in direct messages. */
  readonly rating: number | null;
  readonly rank: number | null;
  readonly titles: number;
}

export interface LeaderboardEntry extends RecordSummary {
  readonly userId: string;
}

export async function summaryOf(
  store: Store,
  guildId: string | null,
  userId: string,
): Promise<RecordSummary> {
  const score = await lookUpScore(store, guildId, userId, userId);
  if (isRefusal(score)) throw new Error('That record is damaged: run "rps-bot doctor" for the remedy.');
  const { record, rating, titles } = score.player;
  const { wins, losses } = sumTallies(Object.values(record.against));
  return { wins, losses, rating: rating && Math.round(rating.value), rank: score.rank?.rank ?? null, titles };
}

export async function bestPlayers(store: Store, guildId: string, limit: number): Promise<LeaderboardEntry[]> {
  const { season } = await loadServer(store, guildId);
  const listed = await store.range(ladderIndex(guildId, season), { limit, descending: true });
  // As on `/rps leaderboard`, a damaged or lost record is left out.
  const entries = await Promise.all(
    listed.map(async ({ member: userId }) =>
      (await store.isDamaged(players, playerId(guildId, userId)))
        ? []
        : { userId, ...(await summaryOf(store, guildId, userId)) },
    ),
  );
  return entries.flat().filter(({ rank }) => rank !== null);
}
