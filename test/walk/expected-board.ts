import { boardView, privateBoardView } from '../../src/discord/views/board.js';
import { createLocalizers } from '../../src/discord/views/localizer.js';
import { kindOf } from '../../src/referee/actions/kinds.js';
import type { Game } from '../../src/referee/documents/game.js';
import type { Referee } from '../../src/referee/game/referee.js';

const english = createLocalizers('0')('en');

/**
 * The components that show a stored game, on a user's private board or, for null, on the public one.
 * This is all that the walk knows of how the bot works inside.
 */
export function expectedBoard(game: Game, userId: string | null, now: number) {
  const kind = kindOf(game);
  const shown = kind.toPublic({ now: () => now, steadySince: (_) => 0 } as Referee, game);
  const view = userId
    ? privateBoardView(english, shown, { userId, hiddenMove: kind.hiddenMove(game, userId) })
    : boardView(english, shown);
  return view.components;
}
