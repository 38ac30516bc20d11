import type { Difficulty } from '../../computer/difficulty.js';
import { type Duel, recordedWinner } from '../../rules/duel.js';
import { otherSeat, type Pair, SEATS, type Seat } from '../../rules/match.js';
import { newcomer, RATED_PER_DAY, type Rating, rateMatch } from '../../rules/rating.js';
import { addResult, PEOPLE } from '../../rules/record.js';
import type { Reader } from '../../store/types.js';
import { isBanned } from '../documents/ban.js';
import type { Place } from '../documents/game-fields.js';
import { addToHistory, type PastMatch } from '../documents/history.js';
import { dailyCapId, dailyCaps, endOfDay } from '../documents/limits.js';
import type { RatingChanges, Unrated } from '../documents/match.js';
import { inSeason, loadPlayer, type Player, savePlayer } from '../documents/player.js';
import { loadWins, rivalries, rivalryId } from '../documents/rivalry.js';
import { loadServer } from '../documents/server.js';
import type { GameTransaction } from '../game/commit.js';
import type { MatchKind, MatchResult } from '../game/events.js';
import { isNewAccount } from './new-accounts.js';

/** A duel that has ended. The players are in the order of their seats. */
interface FinishedMatch<Players> {
  readonly id: string;
  readonly kind: MatchKind;
  readonly place: Place;
  readonly userIds: Players;
  readonly duel: Duel;
  /** The names that the players had in the match, by user id, for a record that has none yet. */
  readonly names: Readonly<Record<string, string>>;
  readonly stake?: string | null;
}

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
  tx: GameTransaction,
  match: FinishedMatch<readonly [string, null]>,
  difficulty: Difficulty,
): Promise<void> {
  const { place, userIds, duel } = match;
  const winner = recordedWinner(duel);
  if (winner === undefined) return;
  const player = await loadThisSeason(tx, place.guildId, userIds[0]);
  savePlayer(tx, {
    ...player,
    name: player.name ?? match.names[player.userId] ?? null,
    record: addResult(player.record, duel, 0, difficulty),
  });
  await addToHistory(tx, place.guildId, userIds[0], {
    at: tx.now,
    opponent: difficulty,
    ratingChange: null,
    stake: null,
    ...seenFrom(0, duel),
  });
  announce(tx, match, winner, false);
}

/** Writes a finished duel into both records and histories, the head-to-head and, in a server, both ratings. */
export async function recordDuel(
  tx: GameTransaction,
  match: FinishedMatch<Pair<string>>,
): Promise<RatingChanges | null> {
  const { duel, userIds, stake = null } = match;
  const { guildId } = match.place;
  const winner = recordedWinner(duel);
  if (winner === undefined) return null;
  const players = await Promise.all([
    loadThisSeason(tx, guildId, userIds[0]),
    loadThisSeason(tx, guildId, userIds[1]),
  ]);
  const season = Math.max(players[0].season, players[1].season);
  const [unrated, banned] = await Promise.all([
    guildId === null ? null : whyUnrated(tx, guildId, season, match),
    // A first rating may come with a new document, which has not heard of a ban.
    Promise.all(
      players.map(({ userId, rating, isBanned: known }) => (rating ? known : isBanned(tx, guildId, userId))),
    ),
    addToRivalry(tx, guildId, season, userIds, winner),
  ]);

  const oldRating = (seat: Seat): Rating => players[seat].rating ?? newcomer(tx.now);
  const newRating = (seat: Seat): Rating =>
    rateMatch(oldRating(seat), oldRating(otherSeat(seat)), winner === seat, tx.now);
  const ratings = guildId === null || unrated ? null : ([newRating(0), newRating(1)] as const);
  const change = (seat: Seat): { before: number; after: number } => ({
    before: Math.round(oldRating(seat).value),
    after: Math.round((ratings?.[seat] ?? oldRating(seat)).value),
  });
  await Promise.all(
    SEATS.map((seat) => {
      const player = players[seat];
      savePlayer(tx, {
        ...player,
        name: player.name ?? match.names[player.userId] ?? null,
        record: addResult(player.record, duel, seat, PEOPLE),
        rating: ratings?.[seat] ?? player.rating,
        isBanned: banned[seat] === true,
      });
      return addToHistory(tx, guildId, player.userId, {
        at: tx.now,
        opponent: userIds[otherSeat(seat)],
        ratingChange: ratings && change(seat).after - change(seat).before,
        stake,
        ...seenFrom(seat, duel),
      });
    }),
  );
  announce(tx, match, winner, ratings !== null);
  return ratings ? [change(0), change(1)] : unrated;
}

async function addToRivalry(
  tx: GameTransaction,
  guildId: string | null,
  season: number,
  userIds: Pair<string>,
  winner: Seat,
): Promise<void> {
  const [first, second] = await loadWins(tx, guildId, season, userIds);
  const wins: Pair<number> = winner === 0 ? [first + 1, second] : [first, second + 1];
  tx.put(rivalries, rivalryId(guildId, userIds), { guildId, season, userIds, wins });
}

/** Null for a match that is to be rated, which is then counted toward the pair's cap for the day. */
async function whyUnrated(
  tx: GameTransaction,
  guildId: string,
  season: number,
  { userIds, stake }: FinishedMatch<Pair<string>>,
): Promise<Unrated | null> {
  if (stake) return 'stake';
  if (userIds.some((userId) => isNewAccount(userId, tx.now))) return 'newAccount';
  const capId = dailyCapId(guildId, userIds, tx.now);
  const cap = await tx.get(dailyCaps, capId);
  const rated = cap && (cap.season ?? season) === season ? cap.rated : 0;
  if (rated >= RATED_PER_DAY) return 'capped';
  tx.put(dailyCaps, capId, { rated: rated + 1, season, expiresAt: endOfDay(tx.now) });
  return null;
}

function seenFrom(seat: Seat, duel: Duel): Pick<PastMatch, 'won' | 'score' | 'ending'> {
  const { score } = duel.match;
  const reason = duel.ending?.reason;
  return {
    won: recordedWinner(duel) === seat,
    score: [score[seat], score[otherSeat(seat)]],
    ending: reason === 'forfeit' || reason === 'timeout' ? reason : 'points',
  };
}

function announce(
  tx: GameTransaction,
  { id, kind, place: { guildId, channelId }, userIds, duel }: FinishedMatch<Pair<string | null>>,
  winner: Seat,
  rated: boolean,
): void {
  const { score, ending } = seenFrom(winner, duel);
  const [winnerId, loserId] = [userIds[winner], userIds[otherSeat(winner)]];
  const result: MatchResult = { id, kind, guildId, channelId, winnerId, loserId, score, ending, rated };
  tx.afterCommit.push(() => tx.referee.onResult(result));
}
