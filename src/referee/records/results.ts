import type { Difficulty } from '../../computer/difficulty.js';
import { type Duel, recordedWinner } from '../../rules/duel.js';
import { type Pair, SEATS, type Seat } from '../../rules/match.js';
import { newcomer, RATED_PER_DAY, type Rating, rateMatch } from '../../rules/rating.js';
import { addResult, PEOPLE } from '../../rules/record.js';
import type { Reader } from '../../store/types.js';
import type { RatingChanges } from '../documents/game.js';
import { inSeason, loadPlayer, type Player, savePlayer } from '../documents/player.js';
import { endOfDay, quotaId, quotas } from '../documents/quota.js';
import { loadWins, rivalries, rivalryId } from '../documents/rivalry.js';
import { loadServer } from '../documents/server.js';
import type { GameTransaction } from '../game/transaction.js';

export async function loadThisSeason(
  reader: Reader,
  guildId: string | null,
  userId: string,
): Promise<Player> {
  const [server, player] = await Promise.all([
    loadServer(reader, guildId),
    loadPlayer(reader, guildId, userId),
  ]);
  return inSeason(player, server.season);
}

export async function recordSolo(
  { transaction }: GameTransaction,
  guildId: string | null,
  userId: string,
  duel: Duel,
  difficulty: Difficulty,
): Promise<void> {
  if (recordedWinner(duel) === undefined) return;
  const player = await loadThisSeason(transaction, guildId, userId);
  savePlayer(transaction, { ...player, record: addResult(player.record, duel, 0, difficulty) });
}

/** Writes a finished duel into both records and, in a server, the head-to-head and both ratings. */
export async function recordDuel(
  table: GameTransaction,
  guildId: string | null,
  userIds: Pair<string>,
  duel: Duel,
): Promise<RatingChanges | null> {
  const winner = recordedWinner(duel);
  if (winner === undefined) return null;
  const { transaction, now } = table;
  const before = await Promise.all([
    loadThisSeason(transaction, guildId, userIds[0]),
    loadThisSeason(transaction, guildId, userIds[1]),
  ]);
  const rated = guildId !== null && (await countMeeting(table, guildId, before[0].season, userIds, winner));

  const old: Pair<Rating> = [before[0].rating ?? newcomer(now), before[1].rating ?? newcomer(now)];
  const fresh: Pair<Rating> | null = rated
    ? [rateMatch(old[0], old[1], winner === 0, now), rateMatch(old[1], old[0], winner === 1, now)]
    : null;
  for (const seat of SEATS) {
    const player = before[seat];
    const record = addResult(player.record, duel, seat, PEOPLE);
    savePlayer(transaction, { ...player, record, rating: fresh?.[seat] ?? player.rating });
  }

  if (!fresh) return guildId === null ? null : 'capped';
  const change = (seat: Seat): { before: number; after: number } => ({
    before: Math.round(old[seat].value),
    after: Math.round(fresh[seat].value),
  });
  return [change(0), change(1)];
}

/** Adds to the pair's head-to-head and to their quota for the day. True if the match is to be rated. */
async function countMeeting(
  { transaction, now }: GameTransaction,
  guildId: string,
  season: number,
  userIds: Pair<string>,
  winner: Seat,
): Promise<boolean> {
  const today = quotaId(guildId, userIds, now);
  const [[first, second], quota] = await Promise.all([
    loadWins(transaction, guildId, season, userIds),
    transaction.get(quotas, today),
  ]);
  const wins: Pair<number> = winner === 0 ? [first + 1, second] : [first, second + 1];
  transaction.put(rivalries, rivalryId(guildId, userIds), { guildId, season, userIds, wins });

  const rated = quota?.rated ?? 0;
  if (rated >= RATED_PER_DAY) return false;
  transaction.put(quotas, today, { rated: rated + 1, expiresAt: endOfDay(now) });
  return true;
}
