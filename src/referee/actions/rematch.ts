import type { Difficulty } from '../../computer/difficulty.js';
import type { Variant } from '../../rules/variants.js';
import { games } from '../documents/game.js';
import type { Pace } from '../documents/server.js';
import type { Action, Referee } from '../game/referee.js';
import type { Ruling } from './commit.js';
import { invite, startSolo } from './play.js';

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
export async function rematch(referee: Referee, action: Action, terms: RematchTerms): Ruling {
  const { challengerId, opponentId, difficulty, points, variant, pace = 'live', gameId } = terms;
  const old = gameId === undefined ? undefined : await referee.store.get(games, gameId);
  const options = { points, variant, pace, stake: (old?.kind === 'match' && old.stake) || undefined };
  if (action.userId === challengerId) {
    return difficulty
      ? startSolo(referee, action, options, difficulty)
      : invite(referee, action, opponentId, options);
  }
  const wasInvited = !difficulty && (opponentId === null || action.userId === opponentId);
  return wasInvited ? invite(referee, action, challengerId, options) : { refused: 'onlooker' };
}

/** The first release's Rematch buttons hold only the id of their match. */
export async function rematchStored(referee: Referee, action: Action, gameId: string): Ruling {
  const game = await referee.store.get(games, gameId);
  if (game?.kind !== 'match') return { refused: 'gone' };
  const { challengerId, opponentId, computer } = game;
  const { points, variant } = game.duel.match;
  return rematch(referee, action, {
    challengerId,
    opponentId,
    difficulty: computer?.difficulty,
    points,
    variant,
  });
}
