import { answerChallenge, issueChallenge } from './challenges.js';
import { games } from './documents/game.js';
import { seatOf } from './matches.js';
import { actOnLiveGame } from './play.js';
import type { Action, Referee } from './referee.js';
import { isRefusal, type Refusal } from './refusals.js';
import { startSolo } from './solo.js';
import { createGame, type Report } from './table.js';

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
): Promise<Report | Refusal> {
  const old = await referee.store.get(games, gameId);
  if (old?.kind !== 'match' || old.phase !== 'over') return { refused: 'gone' };
  const seat = seatOf(old, action.userId);
  if (seat === undefined) return { refused: 'onlooker' };
  const { points, variant } = old.duel.match;
  const wishes = { points, variant, turnSeconds: old.turnSeconds };
  if (old.computer) return startSolo(referee, action, wishes, old.computer.difficulty);

  // Looking for the other's offer and making our own are one commit: two presses at once make one match.
  const found: { offerId?: string } = {};
  const challenge = await createGame(referee, action, async (table) => {
    const { transaction } = table;
    const latest = await transaction.get(games, gameId);
    if (latest?.kind !== 'match') return { refused: 'gone' };
    const offer = latest.rematchId === null ? undefined : await transaction.get(games, latest.rematchId);
    if (offer?.phase === 'challenge' && offer.opponentId === action.userId) {
      found.offerId = offer.id;
      return { refused: 'taken' };
    }
    if (cannotChallenge) return cannotChallenge;
    const step = await issueChallenge(table, action, seat === 0 ? old.opponentId : old.challengerId, wishes);
    if (!isRefusal(step)) transaction.put(games, gameId, { ...latest, rematchId: action.id });
    return step;
  });
  if (found.offerId === undefined) return challenge;

  return actOnLiveGame(referee, { ...action, board: null }, found.offerId, async (table, offer) =>
    offer.kind === 'match' ? answerChallenge(table, offer, action.userId, 'accept') : { refused: 'gone' },
  );
}
