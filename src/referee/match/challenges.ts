import { MINUTE } from '../../base/time.js';
import { createDuel } from '../../rules/duel.js';
import { createMatch } from '../../rules/match.js';
import type { MatchGame } from '../documents/match.js';
import { pingCooldownId, pingCooldowns } from '../documents/ping-cooldown.js';
import { addLiveGame, removeLiveGame } from '../game/live-games.js';
import type { Action } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { type GameOptions, resolveTerms } from '../game/terms.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { nextTurn } from '../game/turns.js';

/** Someone who did not accept is not pinged by that challenger again for this long. */
const PING_COOLDOWN = 10 * MINUTE;

export const ANSWERS = ['accept', 'decline', 'withdraw'] as const;
export type Answer = (typeof ANSWERS)[number];

/** With no opponent, the challenge is open to anyone. */
export async function newChallenge(
  tx: GameTransaction,
  action: Action,
  opponentId: string | null,
  options: GameOptions,
): Promise<Change<MatchGame> | Refusal> {
  if (action.audience !== 'channel') return { refused: action.audience };
  if (opponentId === action.userId) return { refused: 'self' };
  const [{ points, variant, fields }, refusal] = await Promise.all([
    resolveTerms(tx, action, options),
    addLiveGame(tx, action, action.userId, 'duel'),
  ]);
  if (refusal) return refusal;

  const turn = { ...nextTurn(tx, fields), remindAt: null };
  const game: MatchGame = {
    kind: 'match',
    phase: 'challenge',
    challengerId: action.userId,
    opponentId,
    computer: null,
    duel: createDuel(createMatch(points, variant), turn),
    ratings: null,
    rematchId: null,
    ...fields,
  };
  // The cooldown starts at once, so that a challenger cannot ping someone once in every channel.
  const wasCoolingDown = await setPingCooldown(tx, game, turn.deadline + PING_COOLDOWN);
  return { game, pings: opponentId === null || wasCoolingDown ? [] : [opponentId] };
}

export async function applyAnswer(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
  answer: Answer,
): Promise<Change<MatchGame> | Refusal> {
  const isChallenger = userId === game.challengerId;
  const isInvited = userId === game.opponentId;
  if (game.phase !== 'challenge') return isChallenger || isInvited ? { game } : { refused: 'taken' };

  if (isChallenger) {
    if (answer === 'accept') return { refused: 'ownChallenge' };
    return { game: await closeChallenge(tx, game, 'withdrawn') };
  }
  if (answer === 'withdraw') return { refused: 'notChallenger' };
  if (answer === 'accept' && (isInvited || game.opponentId === null)) return accept(tx, game, userId);
  return isInvited ? { game: await closeChallenge(tx, game, 'declined') } : { refused: 'notInvited' };
}

export async function closeChallenge(
  tx: GameTransaction,
  game: MatchGame,
  phase: 'declined' | 'withdrawn' | 'lapsed',
): Promise<MatchGame> {
  await Promise.all([
    removeLiveGame(tx, game, [game.challengerId]),
    setPingCooldown(tx, game, tx.now + PING_COOLDOWN),
  ]);
  return { ...game, phase, endedAt: tx.now };
}

/** Takes back a challenge that was never shown. Its ping was not sent either, so the next one may be. */
export async function retractChallenge(
  tx: GameTransaction,
  game: MatchGame,
  wouldHavePinged: boolean,
): Promise<MatchGame> {
  const closed = await closeChallenge(tx, game, 'withdrawn');
  if (wouldHavePinged) await setPingCooldown(tx, game, null);
  return closed;
}

async function accept(
  tx: GameTransaction,
  game: MatchGame,
  userId: string,
): Promise<Change<MatchGame> | Refusal> {
  const refusal = await addLiveGame(tx, game, userId, 'duel');
  if (refusal) return refusal;
  await setPingCooldown(tx, game, null);
  const duel = { ...game.duel, turn: nextTurn(tx, game) };
  return { game: { ...game, phase: 'playing', opponentId: userId, duel } };
}

/** Sets or lifts the cooldown between a challenge's two people, and says whether one was in force. */
async function setPingCooldown(
  tx: GameTransaction,
  { challengerId, opponentId }: MatchGame,
  expiresAt: number | null,
): Promise<boolean> {
  if (opponentId === null) return false;
  const id = pingCooldownId(challengerId, opponentId);
  const cooldown = await tx.get(pingCooldowns, id);
  if (expiresAt === null) tx.delete(pingCooldowns, id);
  else tx.put(pingCooldowns, id, { challengerId, opponentId, expiresAt });
  return cooldown !== undefined && cooldown.expiresAt > tx.now;
}
