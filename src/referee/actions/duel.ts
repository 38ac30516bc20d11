import type { Difficulty } from '../../computer/difficulty.js';
import { loadGame } from '../documents/game.js';
import { createGame, type Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import type { GameOptions } from '../game/terms.js';
import { type Answer, applyAnswer, type ChallengeOptions, newChallenge } from '../match/challenges.js';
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

interface RematchTerms extends GameOptions {
  readonly challengerId: string;
  /** Null against the computer, and for an open challenge that lapsed. */
  readonly opponentId: string | null;
  readonly difficulty?: Difficulty | undefined;
}

/** A new match on the same terms, on the server's present clock. The second person to ask accepts. */
export async function rematch(referee: Referee, action: Action, terms: RematchTerms): Promise<Ruling> {
  const { challengerId, opponentId, difficulty, ...options } = terms;
  if (action.userId === challengerId) {
    return difficulty
      ? startSolo(referee, action, options, difficulty)
      : invite(referee, action, opponentId, options);
  }
  const wasInvited = !difficulty && (opponentId === null || action.userId === opponentId);
  return wasInvited ? invite(referee, action, challengerId, options) : { refused: 'onlooker' };
}

/**
 * A stake and a host's data do not fit into a button, so they are read from the finished match. Once that has been
 * deleted, a button works only if it holds the other terms itself.
 */
export async function rematchStored(
  referee: Referee,
  action: Action,
  gameId: string,
  termsInButton?: RematchTerms & { readonly hadStake: boolean },
): Promise<Ruling> {
  const game = await loadGame(referee.store, 'match', gameId);
  if (!game) {
    if (!termsInButton) return { refused: 'gone' };
    const ruling = await rematch(referee, action, termsInButton);
    if (!termsInButton.hadStake || isRefusal(ruling) || ruling.notice === 'challengedFirst') return ruling;
    return { ...ruling, notice: 'stakeLost' };
  }
  return rematch(referee, action, {
    challengerId: game.challengerId,
    opponentId: game.opponentId,
    difficulty: game.computer?.difficulty,
    points: game.duel.match.points,
    variant: game.duel.match.variant,
    pace: game.slow ? 'slow' : 'live',
    stake: game.stake ?? undefined,
    data: game.host?.data ?? undefined,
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
