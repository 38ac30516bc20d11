import type { Reader } from '../../store/types.js';
import { games, type MatchGame } from '../documents/game.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { createGame, type GameUpdate } from '../game/transaction.js';
import { issueChallenge } from '../match/challenges.js';
import { seatOf } from '../match/matches.js';
import { startSolo } from '../match/solo.js';
import { answerInvitation } from './play.js';

/**
 * A new match on the terms of a finished one. Between people the first to ask challenges, and the
 * other accepts by asking too: the report is then of a game that already has its board.
 */
export async function rematch(
  referee: Referee,
  action: Action,
  gameId: string,
  /** Why this player cannot post a challenge here, if they cannot. */
  cannotChallenge: Refusal | undefined,
): Promise<GameUpdate | Refusal> {
  const old = await referee.store.get(games, gameId);
  if (old?.kind !== 'match' || old.phase !== 'over') return { refused: 'gone' };
  const seat = seatOf(old, action.userId);
  if (seat === undefined) return { refused: 'onlooker' };
  const { points, variant } = old.duel.match;
  const wishes = { points, variant, turnSeconds: old.turnSeconds };
  if (old.computer) return startSolo(referee, action, wishes, old.computer.difficulty);

  const offerId = await findOffer(referee.store, old, action.userId);
  if (offerId) return answerInvitation(referee, { ...action, board: null }, offerId, 'accept');
  if (cannotChallenge) return cannotChallenge;

  const challenge = await createGame(referee, action, async (table) => {
    const latest = await table.transaction.get(games, gameId);
    if (latest?.kind !== 'match') return { refused: 'gone' };
    if (latest.rematchId !== old.rematchId) return { refused: 'taken' };
    const step = await issueChallenge(table, action, seat === 0 ? old.opponentId : old.challengerId, wishes);
    if (!isRefusal(step)) table.transaction.put(games, gameId, { ...latest, rematchId: action.id });
    return step;
  });
  // Both pressed at once, and the other was first: their offer is there to accept now.
  const wasOvertaken = isRefusal(challenge) && challenge.refused === 'taken';
  return wasOvertaken ? rematch(referee, action, gameId, cannotChallenge) : challenge;
}

async function findOffer(
  reader: Reader,
  { rematchId }: MatchGame,
  userId: string,
): Promise<string | undefined> {
  const offer = rematchId === null ? undefined : await reader.get(games, rematchId);
  return offer?.phase === 'challenge' && offer.opponentId === userId ? offer.id : undefined;
}
