import { MINUTE } from '../../base/time.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import type { MatchGame } from '../documents/game.js';
import { hushes, hushId } from '../documents/hush.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { freeSeats, takeSeat } from '../game/seats.js';
import { agreeTerms, type GameOptions } from '../game/terms.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { nextTurn } from '../game/turns.js';

/** How long someone who did not accept is spared that challenger's pings. */
const HUSH = 10 * MINUTE;

export const ANSWERS = ['accept', 'decline', 'withdraw'] as const;
export type Answer = (typeof ANSWERS)[number];

/** With no opponent, the challenge is open to anyone. */
export async function issueChallenge(
  table: GameTransaction,
  action: Action,
  opponentId: string | null,
  wishes: GameOptions,
): Promise<Change<MatchGame> | Refusal> {
  if (opponentId === action.userId) return { refused: 'self' };
  const [{ points, variant, common }, refusal] = await Promise.all([
    agreeTerms(table, action, wishes),
    takeSeat(table.transaction, action, action.userId, 'duel'),
  ]);
  if (refusal) return refusal;

  const turn = { ...nextTurn(table, common), remindAt: null };
  const game: MatchGame = {
    kind: 'match',
    phase: 'challenge',
    challengerId: action.userId,
    opponentId,
    computer: null,
    duel: createDuel(createMatch(points, variant), turn),
    ratings: null,
    rematchId: null,
    ...common,
  };
  // Hushing from the start also stops a challenger from pinging once in every channel.
  const wasHushed = await setHush(table, game, turn.deadline + HUSH);
  return { game, call: opponentId === null || wasHushed ? [] : [opponentId] };
}

export async function answerChallenge(
  table: GameTransaction,
  game: MatchGame,
  userId: string,
  answer: Answer,
): Promise<Change<MatchGame> | Refusal> {
  const isChallenger = userId === game.challengerId;
  const isNamed = userId === game.opponentId;
  if (game.phase !== 'challenge') return isChallenger || isNamed ? { game } : { refused: 'taken' };

  if (isChallenger) {
    if (answer === 'accept') return { refused: 'ownChallenge' };
    return { game: await closeChallenge(table, game, 'withdrawn') };
  }
  if (answer === 'withdraw') return { refused: 'notChallenger' };
  if (answer === 'accept' && (isNamed || game.opponentId === null)) return accept(table, game, userId);
  return isNamed ? { game: await closeChallenge(table, game, 'declined') } : { refused: 'notInvited' };
}

export async function closeChallenge(
  table: GameTransaction,
  game: MatchGame,
  phase: 'declined' | 'withdrawn' | 'lapsed',
): Promise<MatchGame> {
  await Promise.all([
    freeSeats(table.transaction, game, [game.challengerId]),
    setHush(table, game, table.now + HUSH),
  ]);
  return { ...game, phase, endedAt: table.now };
}

/** Takes back a challenge that was never shown, and the hush that it began: its ping was not sent either. */
export async function retractChallenge(
  table: GameTransaction,
  game: MatchGame,
  beganHush: boolean,
): Promise<MatchGame> {
  const closed = await closeChallenge(table, game, 'withdrawn');
  if (beganHush) await setHush(table, game, null);
  return closed;
}

async function accept(
  table: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  const refusal = await takeSeat(table.transaction, game, userId, 'duel');
  if (refusal) return refusal;
  await setHush(table, game, null);
  const duel = { ...game.duel, turn: nextTurn(table, game) };
  return { game: { ...game, phase: 'playing', opponentId: userId, duel } };
}

/** Sets or lifts the hush between a challenge's two people, and says whether one was in force. */
async function setHush(
  { transaction, now }: GameTransaction,
  { challengerId, opponentId }: MatchGame,
  expiresAt: number | null,
): Promise<boolean> {
  if (opponentId === null) return false;
  const id = hushId(challengerId, opponentId);
  const hush = await transaction.get(hushes, id);
  if (expiresAt === null) transaction.delete(hushes, id);
  else transaction.put(hushes, id, { challengerId, opponentId, expiresAt });
  return hush !== undefined && hush.expiresAt > now;
}
