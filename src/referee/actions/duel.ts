import type { Difficulty } from '../../computer/difficulty.js';
import type { Variant } from '../../rules/variants.js';
import { loadGame } from '../documents/game.js';
import type { Pace } from '../documents/server.js';
import type { Ruling } from '../game/commit.js';
import { createGame } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import type { Answer, ChallengeOptions } from '../match/challenges.js';
import { applyAnswer, newChallenge } from '../match/challenges.js';
import { claimMatch } from '../match/play.js';
import { startSolo } from '../match/solo.js';
import { actOn, actOnLiveGame } from './play.js';

/** With no opponent, the challenge is open to anyone. Challenging someone who has challenged you accepts. */
export async function invite(
  referee: Referee,
  action: Action,
  opponentId: string | null,
  options: ChallengeOptions,
): Promise<Ruling> {
  const outcome = await createGame(referee, action, (tx) => newChallenge(tx, action, opponentId, options));
  if (!isRefusal(outcome) || outcome.refused !== 'challengedFirst') return outcome;
  if (outcome.agrees) return answerChallenge(referee, action, outcome.gameId, 'accept');
  return actOnLiveGame(referee, action, outcome.gameId, async (_, game) => ({
    game,
    notice: 'challengedFirst',
  }));
}

export function answerChallenge(
  referee: Referee,
  action: Action,
  gameId: string,
  answer: Answer,
): Promise<Ruling> {
  return actOn('match', referee, action, gameId, (tx, game) => applyAnswer(tx, game, action.userId, answer));
}

export function claimWin(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  return actOn('match', referee, action, gameId, (tx, game) => claimMatch(tx, game, action.userId));
}

/** A Rematch button holds these itself, so it still works after its match has been deleted. */
export interface RematchTerms {
  readonly challengerId: string;
  /** Null against the computer, and for an open challenge that lapsed. */
  readonly opponentId: string | null;
  readonly difficulty?: Difficulty | undefined;
  readonly points: number;
  readonly variant: Variant;
  readonly pace?: Pace;
  /** The finished match. A stake does not fit into a button, so it is kept only while that is stored. */
  readonly gameId?: string;
}

/** A new match on the same terms, on the server's present clock. The second person to ask accepts. */
export async function rematch(referee: Referee, action: Action, terms: RematchTerms): Promise<Ruling> {
  const { challengerId, opponentId, difficulty, points, variant, pace = 'live', gameId } = terms;
  const old = gameId === undefined ? undefined : await loadGame(referee.store, 'match', gameId);
  const options = {
    points,
    variant,
    pace,
    stake: old?.stake ?? undefined,
    data: old?.host?.data ?? undefined,
  };
  if (action.userId === challengerId) {
    return difficulty
      ? startSolo(referee, action, options, difficulty)
      : invite(referee, action, opponentId, options);
  }
  const wasInvited = !difficulty && (opponentId === null || action.userId === opponentId);
  return wasInvited ? invite(referee, action, challengerId, options) : { refused: 'onlooker' };
}

/** A Rematch button that holds only its match's id: the first release's, and that of a match with a host's data. */
export async function rematchStored(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  const game = await loadGame(referee.store, 'match', gameId);
  if (!game) return { refused: 'gone' };
  const { challengerId, opponentId, computer } = game;
  const { points, variant } = game.duel.match;
  return rematch(referee, action, {
    challengerId,
    opponentId,
    difficulty: computer?.difficulty,
    pace: game.slow ? 'slow' : 'live',
    gameId,
    points,
    variant,
  });
}

/** Shows the computer's seals for the rest of the match. */
export function showSeals(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  return actOn('match', referee, action, gameId, async (_, game) =>
    game.computer && game.challengerId === action.userId
      ? { game: { ...game, computer: { ...game.computer, showsSeals: true } } }
      : { refused: 'onlooker' },
  );
}
