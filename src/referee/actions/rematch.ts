import type { Reader } from '../../store/types.js';
import { games } from '../documents/game.js';
import type { MatchGame } from '../documents/match.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import { newChallenge } from '../match/challenges.js';
import { seatOf } from '../match/play.js';
import { createGame, type Ruling } from './commit.js';
import { answerChallenge, startSolo } from './play.js';

/** A new match on the terms of a finished one. Between people, the first to ask challenges and the second accepts. */
export async function rematch(referee: Referee, action: Action, gameId: string): Ruling {
  const old = await referee.store.get(games, gameId);
  if (old?.kind !== 'match' || old.phase !== 'over') return { refused: 'gone' };
  const seat = seatOf(old, action.userId);
  if (seat === undefined) return { refused: 'onlooker' };
  const { points, variant } = old.duel.match;
  const options = { points, variant, turnSeconds: old.turnSeconds };
  if (old.computer) return startSolo(referee, action, options, old.computer.difficulty);

  const offerId = await findOffer(referee.store, old, action.userId);
  if (offerId) return answerChallenge(referee, action, offerId, 'accept');

  const challenge = await createGame(referee, action, async (tx) => {
    const latest = await tx.get(games, gameId);
    if (latest?.kind !== 'match') return { refused: 'gone' };
    if (latest.rematchId !== old.rematchId) return { refused: 'taken' };
    const change = await newChallenge(tx, action, seat === 0 ? old.opponentId : old.challengerId, options);
    if (!isRefusal(change)) tx.put(games, gameId, { ...latest, rematchId: action.id });
    return change;
  });
  // If both pressed at once and the other was first, their offer is there to accept now.
  const wasOvertaken = isRefusal(challenge) && challenge.refused === 'taken';
  return wasOvertaken ? rematch(referee, action, gameId) : challenge;
}

async function findOffer(reader: Reader, old: MatchGame, userId: string): Promise<string | undefined> {
  const offer = old.rematchId === null ? undefined : await reader.get(games, old.rematchId);
  return offer?.phase === 'challenge' && offer.opponentId === userId ? offer.id : undefined;
}
