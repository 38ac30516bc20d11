import { z } from 'zod';
import { MINUTE } from '../../base/time.js';
import { isProvisional, type Rating } from '../../rules/rating.js';
import { EMPTY_RECORD, isEmptyRecord } from '../../rules/record.js';
import type { Collection, Reader, Transaction } from '../../store/types.js';
import { count, id, list, PLAYER_ID, rating, record, time } from './fields.js';
import { clockEntry, seasonEntry, userEntries } from './indexes.js';
import { FIRST_SEASON } from './server.js';

/** This is added to an established rating's score on the ladder, which puts the provisional ones last. */
const ESTABLISHED_BONUS = 1_000_000;
/** For this long after one game has ended, its player may not have noticed. */
export const JUST_ENDED = 15 * MINUTE;

const liveGame = z.object({
  gameId: id,
  channelId: id,
  /** With `slot`, this says what sort of game it is. They are two fields because the first release stored only this. */
  solo: z.boolean(),
  /** Set for a game that does not take the player's one duel in the channel: `group`, or `slow:<opponent>`. */
  slot: z.string().nullable().default(null),
  /** Only earlier releases set this. Nothing reads it, but a backup must keep all that is stored. */
  otherEnded: z.object({ gameId: id, at: time }).nullable().optional(),
});

const endedGame = z.object({ gameId: id, channelId: id, at: time });

const schema = z.object({
  /** Null for direct messages, which are all one scope. */
  guildId: id.nullable(),
  userId: id,
  /** The display name that they last played under. */
  name: z.string().nullable().default(null),
  /** The season that `record` and `rating` belong to. */
  season: count,
  record,
  rating: rating.nullable(),
  titles: count,
  /** Keeps them off the ladder. The ban itself is a document of its own, which outlives an erasure. */
  isBanned: z.boolean().default(false),
  live: list(liveGame),
  /** The last game to end in each of their latest channels, which a typed command may still be meant for. */
  lastEnded: list(endedGame).optional(),
});

export type LiveGame = z.infer<typeof liveGame>;
export type EndedGame = z.infer<typeof endedGame>;
export type Player = z.infer<typeof schema>;

export const players: Collection<Player> = {
  name: 'player',
  idPattern: PLAYER_ID,
  schema,
  indexes(player, id) {
    const { guildId, userId, season, record, rating, isBanned } = player;
    const ref = { collection: players.name, id };
    const entries = userEntries(ref, [userId]);
    if (isBlank(player)) entries.push(clockEntry(ref, playerExpiresAt(player)));
    if (guildId === null) return entries;
    if (!isEmptyRecord(record)) entries.push(seasonEntry(ref, guildId, season));
    if (rating && !isBanned) {
      const index = ladderIndex(guildId, season);
      entries.push({ index, member: userId, score: ladderScore(rating), ranked: true });
    }
    return entries;
  },
};

export function playerId(guildId: string | null, userId: string): string {
  return `${guildId ?? 'dm'}:${userId}`;
}

export async function loadPlayer(reader: Reader, guildId: string | null, userId: string): Promise<Player> {
  const stored = await reader.get(players, playerId(guildId, userId));
  return (
    stored ?? {
      guildId,
      userId,
      name: null,
      season: FIRST_SEASON,
      record: EMPTY_RECORD,
      rating: null,
      titles: 0,
      isBanned: false,
      live: [],
    }
  );
}

/** A player with no record, title or live game is not kept. Only `removeLiveGame` stores one, for a while. */
export function savePlayer(transaction: Transaction, player: Player): void {
  const id = playerId(player.guildId, player.userId);
  if (isBlank(player)) transaction.delete(players, id);
  else transaction.put(players, id, player);
}

function isBlank({ record, titles, live }: Player): boolean {
  return live.length === 0 && titles === 0 && isEmptyRecord(record);
}

/** A player who is stored only for a game that has just ended goes once no typed command can mean that. */
export function playerExpiresAt(player: Player): number {
  return isBlank(player) ? (player.lastEnded?.[0]?.at ?? 0) + JUST_ENDED : Infinity;
}

export function withoutRecord(player: Player): Player {
  return { ...player, record: EMPTY_RECORD, rating: null };
}

/**
 * The player as a given season sees them: what they did in an earlier one reads as empty. A later one's
 * record stays, because a server whose document is lost reads as being in its first season.
 */
export function inSeason(player: Player, season: number): Player {
  return player.season >= season ? player : { ...withoutRecord(player), season };
}

export function ladderIndex(guildId: string, season: number): string {
  return `ladder:${guildId}:${season}`;
}

export function ladderScore(rating: Rating): number {
  return Math.round(rating.value) + (isProvisional(rating) ? 0 : ESTABLISHED_BONUS);
}

export function parseLadderScore(score: number): { rating: number; provisional: boolean } {
  const provisional = score < ESTABLISHED_BONUS / 2;
  return { rating: provisional ? score : score - ESTABLISHED_BONUS, provisional };
}
