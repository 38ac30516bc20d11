import { type Duel, endDuel, idleSeats, markReminded } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import type { MatchGame } from '../documents/match.js';
import { removeLiveGame } from '../game/live-games.js';
import { type Attempt, attemptMove } from '../game/moves.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { afterDeadline } from '../game/shown.js';
import { isUsable } from '../game/tokens.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { hasRunOut, needsReminder, shownDeadline } from '../game/turns.js';
import { recordDuel } from '../records/results.js';
import { closeChallenge } from './challenges.js';
import { afterSoloRound, finishSolo, isSolo } from './solo.js';

export function seatOf(game: MatchGame, userId: string): Seat | undefined {
  if (userId === game.challengerId) return 0;
  return userId === game.opponentId ? 1 : undefined;
}

export async function moveInMatch(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
  attempt: Attempt,
): Promise<Change<MatchGame> | Refusal> {
  const seat = seatOf(game, userId);
  if (seat === undefined) return { refused: 'onlooker' };
  if (game.phase === 'challenge') return { refused: 'notAccepted' };

  const duel = attemptMove(tx, game, game.duel, seat, attempt);
  if (isRefusal(duel)) return duel;
  if ('stale' in duel) return { game, stale: duel.stale };
  const played = isSolo(game) ? await afterSoloRound(tx, game, duel) : { ...game, duel };
  return { game: duel.ending ? await finishMatch(tx, played, duel) : played };
}

/** Giving up a challenge withdraws or declines it. */
export async function forfeitMatch(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  const seat = seatOf(game, userId);
  if (seat === undefined) return { refused: 'onlooker' };
  if (game.phase !== 'challenge') {
    const duel = endDuel(game.duel, { reason: 'forfeit', loser: seat });
    return { game: await finishMatch(tx, game, duel), notice: 'forfeited' };
  }
  if (seat === 1) return { game: await closeChallenge(tx, game, 'declined') };
  return { game: await closeChallenge(tx, game, 'withdrawn'), notice: 'withdrawn' };
}

export async function timeOutMatch(tx: GameTransaction, game: MatchGame): Promise<MatchGame | undefined> {
  if (!hasRunOut(tx, game, game.duel.turn.deadline)) return undefined;
  if (game.phase === 'challenge') return closeChallenge(tx, game, 'lapsed');
  const duel = afterDeadline(tx, game, game.duel);
  return duel.ending ? finishMatch(tx, game, duel) : undefined;
}

/** Reminds whoever has yet to move, or tries again to show them a round that never reached them. */
export async function checkMatchClock(tx: GameTransaction, game: MatchGame): Promise<Change<MatchGame>> {
  const { duel } = game;
  const userIds = idlePlayersOf(game);
  if (hasRunOut(tx, game, duel.turn.deadline)) {
    const pings = isUsable(game.board, tx.now) ? undefined : userIds;
    return { game: { ...game, duel: afterDeadline(tx, game, duel) }, pings };
  }
  if (!needsReminder(tx, game, duel)) return { game };
  const deadline = shownDeadline(tx.referee, game, duel.turn.deadline);
  return { game: { ...game, duel: markReminded(duel) }, reminder: { userIds, deadline } };
}

export function idlePlayersOf({ duel, challengerId, opponentId }: MatchGame): string[] {
  return idleSeats(duel).flatMap((seat) => [challengerId, opponentId][seat] ?? []);
}

/** Every match ends here, in the same commit as its records, so it is recorded exactly once. */
async function finishMatch(tx: GameTransaction, game: MatchGame, duel: Duel): Promise<MatchGame> {
  const { id, challengerId, opponentId, place } = game;
  const over: MatchGame = { ...game, duel, phase: 'over', endedAt: tx.now };
  await removeLiveGame(tx, game, [challengerId, opponentId]);
  if (isSolo(over)) return finishSolo(tx, over);
  if (opponentId === null) throw new Error('A duel was played without an opponent.');
  const userIds = [challengerId, opponentId] as const;
  return { ...over, ratings: await recordDuel(tx, { id, kind: 'duel', place, userIds, duel }) };
}
