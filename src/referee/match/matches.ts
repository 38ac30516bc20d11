import { type Duel, endDuel, idleSeats, markReminded, timeOut } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import type { MatchGame } from '../documents/game.js';
import { type Attempt, attemptMove, staleNews, waitingMove } from '../game/moves.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { freeSeats } from '../game/seats.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { needsReminder, nextTurn, runsOutAt } from '../game/turns.js';
import { recordDuel } from '../records/results.js';
import { closeChallenge } from './challenges.js';
import { afterSoloRound, isSolo, settleSolo } from './solo.js';

export function seatOf(game: MatchGame, userId: string): Seat | undefined {
  if (userId === game.challengerId) return 0;
  return userId === game.opponentId ? 1 : undefined;
}

export async function moveInMatch(
  table: GameTransaction,
  game: MatchGame,
  userId: string,
  attempt: Attempt,
): Promise<Change | Refusal> {
  const seat = seatOf(game, userId);
  if (seat === undefined) return { refused: 'onlooker' };
  if (game.phase === 'challenge') return { refused: 'notAccepted' };

  const duel = attemptMove(game.duel, seat, attempt, nextTurn(table, game));
  if (duel === 'stale') return { game, ...staleNews(table, game.duel, seat) };
  if (isRefusal(duel)) return duel;
  const played = isSolo(game) ? await afterSoloRound(table, game, duel) : { ...game, duel };
  return duel.ending
    ? { game: await settle(table, played, duel) }
    : { game: played, ...waitingMove(duel, seat) };
}

/** Giving up a challenge withdraws or declines it. */
export async function forfeitMatch(
  table: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change | Refusal> {
  const seat = seatOf(game, userId);
  if (seat === undefined) return { refused: 'onlooker' };
  if (game.phase === 'challenge') {
    return { game: await closeChallenge(table, game, seat === 0 ? 'withdrawn' : 'declined') };
  }
  return { game: await settle(table, game, endDuel(game.duel, { reason: 'forfeit', loser: seat })) };
}

export function timeOutMatch(table: GameTransaction, game: MatchGame): Promise<MatchGame> {
  if (game.phase === 'challenge') return closeChallenge(table, game, 'lapsed');
  return settle(table, game, timeOut(game.duel));
}

export function remindInMatch(table: GameTransaction, game: MatchGame): Change {
  const { duel, challengerId, opponentId } = game;
  if (!needsReminder(table, game, duel)) return { game };
  const userIds = idleSeats(duel).flatMap((seat) => [challengerId, opponentId][seat] ?? []);
  const deadline = runsOutAt(table.referee, game, duel.turn.deadline);
  return { game: { ...game, duel: markReminded(duel) }, reminder: { userIds, deadline } };
}

/** The one way out of play, in the same commit as the records, so a match is settled exactly once. */
async function settle(table: GameTransaction, game: MatchGame, duel: Duel): Promise<MatchGame> {
  const { challengerId, opponentId, place } = game;
  const over: MatchGame = { ...game, duel, phase: 'over', endedAt: table.now };
  await freeSeats(table.transaction, game, [challengerId, opponentId]);
  if (isSolo(over)) return settleSolo(table, over);
  if (opponentId === null) throw new Error('A duel was played without an opponent.');
  return { ...over, ratings: await recordDuel(table, place.guildId, [challengerId, opponentId], duel) };
}
