import { type Duel, endDuel, idleSeats, markReminded } from '../../rules/duel.js';
import type { Seat } from '../../rules/match.js';
import type { MatchGame } from '../documents/match.js';
import { canAnnounce, canShow } from '../documents/messages.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { removeLiveGame } from '../game/live-games.js';
import { queueNews } from '../game/outbox.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { afterDeadline } from '../game/shown.js';
import { type Attempt, attemptMove, hasRunOut, needsReminder } from '../game/turns.js';
import { recordDuel } from '../records/results.js';
import { acceptChallenge, closeChallenge, ended } from './challenges.js';
import { queueOnEnd } from './host.js';
import { pingResult, pingToMove, setPingCooldown } from './pings.js';
import { afterSlowMove, isSlow, judgeClaim } from './slow.js';
import { afterSoloRound, finishSolo, isSolo } from './solo.js';

export function seatOf(game: MatchGame, userId: string): Seat | undefined {
  if (userId === game.challengerId) return 0;
  return userId === game.opponentId ? 1 : undefined;
}

export async function moveInMatch(
  tx: GameTransaction,
  before: MatchGame,
  userId: string,
  attempt: Attempt,
): Promise<Change<MatchGame> | Refusal> {
  const isChallenge = before.phase === 'challenge';
  const seat = seatOf(before, userId) ?? (isChallenge && before.opponentId === null ? 1 : undefined);
  if (seat === undefined) return { refused: isChallenge ? 'notInvited' : 'onlooker' };
  if (isChallenge && !isSlow(before)) return { refused: 'notAccepted' };

  const duel = attemptMove(tx, before, before.duel, seat, attempt);
  if (isRefusal(duel)) return duel;
  if ('stale' in duel) return { game: before, stale: duel.stale };
  // The opponent's first move accepts a slow challenge.
  const accepted: Change<MatchGame> | Refusal =
    isChallenge && seat === 1 ? await acceptChallenge(tx, before, userId) : { game: before };
  if (isRefusal(accepted) || accepted.needsApproval) return accepted;

  const game = await withMove(tx, accepted.game, duel);
  if (duel.ending) return { game: await finishMatch(tx, { ...game, duel: before.duel }, duel) };
  // The challenger's first move pings only if a challenge would, and starts the cooldown again.
  if (!isSlow(game) || (game.phase === 'challenge' && (await setPingCooldown(tx, game, tx.now))))
    return { game };
  const dueAt = await pingToMove(tx, game, seat);
  // Discord shows a command above its follow-ups, so a typed move that is still hidden cannot bring a ping.
  const isHiddenAndTyped = 'at' in attempt.seen && duel.hidden[seat] !== null;
  return isHiddenAndTyped && game.opponentId !== null && !canAnnounce(game, dueAt)
    ? { game, notice: 'pingNeedsPress' }
    : { game };
}

async function withMove(tx: GameTransaction, game: MatchGame, duel: Duel): Promise<MatchGame> {
  if (isSolo(game)) return afterSoloRound(tx, game, duel);
  return isSlow(game) ? afterSlowMove(tx, game, duel) : { ...game, duel };
}

export async function claimMatch(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  const seat = seatOf(game, userId);
  if (seat === undefined) return { refused: 'onlooker' };
  if (!isSlow(game) || game.phase !== 'playing') return { refused: 'notAccepted' };
  const duel = judgeClaim(tx, game, seat);
  if (duel !== 'never told') return isRefusal(duel) ? duel : { game: await finishMatch(tx, game, duel) };
  await pingToMove(tx, game, seat);
  return { game, notice: 'claimPings' };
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
    return { game: await finishMatch(tx, game, duel, userId), notice: 'forfeited' };
  }
  if (seat === 1) return { game: await closeChallenge(tx, game, 'declined') };
  return { game: await closeChallenge(tx, game, 'withdrawn'), notice: 'withdrawn' };
}

export async function timeOutMatch(tx: GameTransaction, game: MatchGame): Promise<MatchGame | undefined> {
  if (!hasRunOut(tx, game, game.duel.turn.deadline)) return undefined;
  if (game.phase === 'challenge') return closeChallenge(tx, game, 'lapsed');
  // Nobody times out of a slow duel by themselves.
  const duel = isSlow(game)
    ? endDuel(game.duel, { reason: 'abandoned', loser: null })
    : afterDeadline(tx, game, game.duel);
  return duel.ending ? finishMatch(tx, game, duel) : undefined;
}

/** Reminds whoever has yet to move, or tries again to show them a round that never reached them. */
export async function checkMatchClock(tx: GameTransaction, game: MatchGame): Promise<Change<MatchGame>> {
  const { duel } = game;
  const userIds = idlePlayersOf(game);
  if (hasRunOut(tx, game, duel.turn.deadline)) {
    if (!canShow(game, null, tx.now)) await queueNews(tx, game, 'lostBoard', userIds);
    return { game: { ...game, duel: afterDeadline(tx, game, duel) } };
  }
  if (!needsReminder(tx, game, duel)) return { game };
  await queueNews(tx, game, 'reminder', userIds);
  return { game: { ...game, duel: markReminded(duel) } };
}

export function idlePlayersOf({ duel, challengerId, opponentId }: MatchGame): string[] {
  return idleSeats(duel).flatMap((seat) => [challengerId, opponentId][seat] ?? []);
}

/** Every match ends here, in the same commit as its records, so it is recorded exactly once. */
async function finishMatch(
  tx: GameTransaction,
  game: MatchGame,
  duel: Duel,
  leaverId?: string,
): Promise<MatchGame> {
  const over: MatchGame = { ...ended(tx, game, 'over'), duel };
  const userIds = [game.challengerId, game.opponentId];
  const stayed = userIds.filter((userId) => userId !== leaverId);
  await pingResult(tx, game, stayed);
  const recorded = isSolo(over) ? await finishSolo(tx, over) : await finishDuel(tx, over);
  await removeLiveGame(tx, game, userIds);
  return queueOnEnd(tx, recorded);
}

async function finishDuel(tx: GameTransaction, game: MatchGame): Promise<MatchGame> {
  const { id, challengerId, opponentId, place, names, duel, stake } = game;
  if (opponentId === null) throw new Error('A duel was played without an opponent.');
  const userIds = [challengerId, opponentId] as const;
  return { ...game, ratings: await recordDuel(tx, { id, kind: 'duel', place, userIds, duel, names, stake }) };
}
