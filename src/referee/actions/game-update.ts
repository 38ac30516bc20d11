import type { Move } from '../../rules/variants.js';
import type { PublicGame } from '../game/public-game.js';
import type { Referee } from '../game/referee.js';
import { type GameTokens, tokensOf } from '../game/tokens.js';
import type { Change, Effects } from '../game/transaction.js';
import { kindOf } from './kinds.js';

/** What was committed, ready to be shown. */
export interface GameUpdate extends Effects, GameTokens {
  readonly game: PublicGame;
  /** A player's move in the current round, for their private board alone. */
  readonly hiddenMove: (userId: string) => Move | undefined;
  /** True if the commit changed what a board would show. */
  readonly changed?: boolean;
  /** Who acted. Undefined for a clock or an erasure. */
  readonly actorId?: string | undefined;
  /** The board that must answer the action, since the commit has stored the action's token for it. */
  readonly answerOn?: 'new board' | 'pressed board' | 'private board' | undefined;
  /** The game's tokens before the action, to go back to if its answer never reaches Discord. */
  readonly earlierTokens?: GameTokens | undefined;
}

export function toGameUpdate(referee: Referee, { game, ...effects }: Change): GameUpdate {
  const kind = kindOf(game);
  return {
    game: kind.toPublic(referee, game),
    hiddenMove: (userId) => kind.hiddenMove(game, userId),
    ...tokensOf(game),
    ...effects,
  };
}
