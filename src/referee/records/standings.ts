import { START_RATING } from '../../rules/rating.js';
import type { Tally } from '../../rules/record.js';
import type { Reader, Store } from '../../store/types.js';
import {
  inSeason,
  ladderIndex,
  ladderScore,
  loadPlayer,
  type Player,
  parseLadderScore,
  playerId,
  players,
} from '../documents/player.js';
import { loadWins } from '../documents/rivalry.js';
import { type PastSeason, pastSeasonId, pastSeasons } from '../documents/season.js';
import { FIRST_SEASON, loadServer } from '../documents/server.js';
import type { Refusal } from '../game/refusals.js';

const PAGE_SIZE = 10;

/** Players on the same rating share a rank. */
interface Rank {
  readonly rank: number;
  readonly players: number;
}

export interface Named {
  readonly userId: string;
  /** Null for someone who has not played since names were first kept. */
  readonly name: string | null;
}

export interface Standing extends Named {
  readonly rank: number;
  readonly rating: number;
  readonly provisional: boolean;
}

export interface Score {
  /** The server's language, if it has set one. */
  readonly language: string | null;
  readonly player: Player;
  readonly rank: Rank | null;
  /** The asker's record against the player, where they are two people. */
  readonly headToHead: Tally | null;
}

export interface Leaderboard {
  readonly language: string | null;
  readonly season: number;
  /** The season before, while nobody has earned a medal in this one. */
  readonly lastSeason: PastSeason | undefined;
  /** Counted from 1. */
  readonly page: number;
  readonly pages: number;
  readonly standings: readonly Standing[];
  readonly ownRank: Rank | null;
  readonly champions: readonly Named[];
}

export async function lookUpScore(
  store: Store,
  guildId: string | null,
  userId: string,
  askerId: string,
): Promise<Score | Refusal> {
  if (await store.isDamaged(players, playerId(guildId, userId))) return { refused: 'damagedRecord' };
  const [{ season, settings }, stored] = await Promise.all([
    loadServer(store, guildId),
    loadPlayer(store, guildId, userId),
  ]);
  // A ban hides the rating, from the text and the picture alike.
  const player = inSeason(stored.isBanned ? { ...stored, rating: null } : stored, season);
  const [rank, wins] = await Promise.all([
    rankOf(store, player),
    guildId !== null && askerId !== userId ? loadWins(store, guildId, season, [askerId, userId]) : null,
  ]);
  return {
    language: settings.language,
    player,
    rank,
    headToHead: wins && { wins: wins[0], losses: wins[1] },
  };
}

export async function lookUpDirectTally(store: Store, askerId: string, otherId: string): Promise<Tally> {
  const [wins, losses] = await loadWins(store, null, FIRST_SEASON, [askerId, otherId]);
  return { wins, losses };
}

/** A page past the end gives the last one, since the ladder may have shrunk under an old button. */
export async function lookUpLeaderboard(
  store: Store,
  guildId: string,
  askerId: string,
  wantedPage: number,
): Promise<Leaderboard> {
  const [{ season, settings, champions }, asker] = await Promise.all([
    loadServer(store, guildId),
    loadPlayer(store, guildId, askerId),
  ]);
  const pages = Math.max(1, Math.ceil((await store.count(ladderIndex(guildId, season))) / PAGE_SIZE));
  const page = Math.min(Math.max(1, wantedPage), pages);
  const [standings, ownRank, namedChampions] = await Promise.all([
    ladderPage(store, guildId, season, page),
    rankOf(store, inSeason(asker, season)),
    withNames(store, guildId, champions),
  ]);
  const isFresh = page === 1 && !standings.some(hasMedalRating);
  const lastSeason = isFresh ? await store.get(pastSeasons, pastSeasonId(guildId, season - 1)) : undefined;
  return {
    language: settings.language,
    season,
    lastSeason,
    page,
    pages,
    standings,
    ownRank,
    champions: namedChampions,
  };
}

/** In a small server, a place in the first three can be had by losing. */
export function hasMedalRating({ rating, provisional }: Standing): boolean {
  return !provisional && rating > START_RATING;
}

export async function ladderPage(
  store: Store,
  guildId: string,
  season: number,
  page: number,
  reader: Reader = store,
): Promise<Standing[]> {
  const index = ladderIndex(guildId, season);
  const offset = (page - 1) * PAGE_SIZE;
  const listed = await store.range(index, { offset, limit: PAGE_SIZE, descending: true });
  const found = await Promise.all(listed.map(({ member }) => reader.get(players, playerId(guildId, member))));
  // A player whose record is lost, or was erased while it was damaged, must not stay on the ladder.
  for (const entry of listed.filter((_, position) => !found[position])) {
    await store.removeStaleEntry(index, entry, players, playerId(guildId, entry.member));
  }
  // A record can have changed since it was listed, and then the record is right.
  const rows = found
    .flatMap((player) =>
      player?.rating && !player.isBanned && player.season === season
        ? [{ member: player.userId, name: player.name, score: ladderScore(player.rating) }]
        : [],
    )
    .sort((a, b) => b.score - a.score);
  // The first row's rating may be shared with players on earlier pages.
  const topRank = rows[0] && offset > 0 ? (await store.count(index, { min: rows[0].score + 1 })) + 1 : 1;
  return rows.map(({ member, name, score }) => {
    const firstOfTie = rows.findIndex((row) => row.score === score);
    return {
      userId: member,
      name,
      rank: firstOfTie === 0 ? topRank : offset + firstOfTie + 1,
      ...parseLadderScore(score),
    };
  });
}

export function withNames(
  reader: Reader,
  guildId: string | null,
  userIds: readonly string[],
): Promise<Named[]> {
  return Promise.all(
    userIds.map(async (userId) => ({ userId, name: (await loadPlayer(reader, guildId, userId)).name })),
  );
}

async function rankOf(store: Store, { guildId, season, rating, isBanned }: Player): Promise<Rank | null> {
  if (guildId === null || rating === null || isBanned) return null;
  const index = ladderIndex(guildId, season);
  const [ahead, ranked] = await Promise.all([
    store.count(index, { min: ladderScore(rating) + 1 }),
    store.count(index),
  ]);
  return { rank: ahead + 1, players: ranked };
}
