import type { Difficulty } from '../../computer/difficulty.js';
import { type Duel, recordedWinner } from '../../rules/duel.js';
import { otherSeat, type Pair, SEATS, type Seat } from '../../rules/match.js';
import { newcomer, RATED_PER_DAY, type Rating, rateMatch } from '../../rules/rating.js';
import { addResult, PEOPLE } from '../../rules/record.js';
import type { Reader } from '../../store/types.js';
import { dailyCapId, dailyCaps, endOfDay } from '../documents/daily-cap.js';
import type { Place } from '../documents/game-fields.js';
import type { RatingChanges } from '../documents/match.js';
import { inSeason, loadPlayer, type Player, savePlayer } from '../documents/player.js';
import { loadWins, rivalries, rivalryId } from '../documents/rivalry.js';
import { loadServer, servers } from '../documents/server.js';
import type { MatchKind, MatchResult } from '../game/referee.js';
import type { GameTransaction } from '../game/transaction.js';

/** A duel that has ended. The players are in the order of their seats. */
interface FinishedMatch<Players> {
  readonly id: string;
  readonly kind: MatchKind;
  readonly place: Place;
  readonly userIds: Players;
  readonly duel: Duel;
}

export async function loadThisSeason(
  reader: Reader,
  guildId: string | null,
  userId: string,
): Promise<Player> {
  const [server, isSeasonUnknown, player] = await Promise.all([
    loadServer(reader, guildId),
    guildId !== null && reader.isDamaged(servers, guildId),
    loadPlayer(reader, guildId, userId),
  ]);
  // A damaged server reads as one in its first season, which must not wipe the records of a later one.
  return isSeasonUnknown ? player : inSeason(player, server.season);
}

export async function recordSolo(
  tx: GameTransaction,
  match: FinishedMatch<readonly [string, null]>,
  difficulty: Difficulty,
): Promise<void> {
  const winner = recordedWinner(match.duel);
  if (winner === undefined) return;
  const player = await loadThisSeason(tx, match.place.guildId, match.userIds[0]);
  savePlayer(tx, { ...player, record: addResult(player.record, match.duel, 0, difficulty) });
  announce(tx, match, winner, false);
}

/** Writes a finished duel into both records and, in a server, into the head-to-head and both ratings. */
export async function recordDuel(
  tx: GameTransaction,
  match: FinishedMatch<Pair<string>>,
): Promise<RatingChanges | null> {
  const { duel, userIds } = match;
  const { guildId } = match.place;
  const winner = recordedWinner(duel);
  if (winner === undefined) return null;
  const players = await Promise.all([
    loadThisSeason(tx, guildId, userIds[0]),
    loadThisSeason(tx, guildId, userIds[1]),
  ]);
  const season = Math.max(players[0].season, players[1].season);
  const rated = guildId !== null && (await countMeeting(tx, guildId, season, userIds, winner));

  const oldRating = (seat: Seat): Rating => players[seat].rating ?? newcomer(tx.now);
  const newRating = (seat: Seat): Rating =>
    rateMatch(oldRating(seat), oldRating(otherSeat(seat)), winner === seat, tx.now);
  const ratings = rated ? ([newRating(0), newRating(1)] as const) : null;
  for (const seat of SEATS) {
    const player = players[seat];
    const record = addResult(player.record, duel, seat, PEOPLE);
    savePlayer(tx, { ...player, record, rating: ratings?.[seat] ?? player.rating });
  }
  announce(tx, match, winner, rated);

  if (!ratings) return guildId === null ? null : 'capped';
  const change = (seat: Seat): { before: number; after: number } => ({
    before: Math.round(oldRating(seat).value),
    after: Math.round(ratings[seat].value),
  });
  return [change(0), change(1)];
}

/** Adds to the pair's head-to-head and to their count for the day. True if the match is to be rated. */
async function countMeeting(
  tx: GameTransaction,
  guildId: string,
  season: number,
  userIds: Pair<string>,
  winner: Seat,
): Promise<boolean> {
  const capId = dailyCapId(guildId, userIds, tx.now);
  const [[first, second], today] = await Promise.all([
    loadWins(tx, guildId, season, userIds),
    tx.get(dailyCaps, capId),
  ]);
  const wins: Pair<number> = winner === 0 ? [first + 1, second] : [first, second + 1];
  tx.put(rivalries, rivalryId(guildId, userIds), { guildId, season, userIds, wins });

  const rated = today?.rated ?? 0;
  if (rated >= RATED_PER_DAY) return false;
  tx.put(dailyCaps, capId, { rated: rated + 1, expiresAt: endOfDay(tx.now) });
  return true;
}

function announce(
  tx: GameTransaction,
  { id, kind, place, userIds, duel }: FinishedMatch<Pair<string | null>>,
  winner: Seat,
  rated: boolean,
): void {
  const loser = otherSeat(winner);
  const reason = duel.ending?.reason;
  const result: MatchResult = {
    id,
    kind,
    guildId: place.guildId,
    channelId: place.channelId,
    winnerId: userIds[winner],
    loserId: userIds[loser],
    score: [duel.match.score[winner], duel.match.score[loser]],
    ending: reason === 'forfeit' || reason === 'timeout' ? reason : 'points',
    rated,
  };
  tx.afterCommit.push(() => tx.referee.onResult(result));
}
