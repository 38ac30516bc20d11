import { drawPrivate } from '../src/discord/delivery/boards.js';
import {
  type Context,
  type Handled,
  onButton,
  type Subcommand,
} from '../src/discord/interactions/command.js';
import { show, showAnew } from '../src/discord/interactions/show.js';
import { viewsOf } from '../src/discord/views/board.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { gameListView, whichBoardView } from '../src/discord/views/choose-game.js';
import { findOwnBoard, listOwnGames } from '../src/referee/actions/find-game.js';
import { findChannelGame } from '../src/referee/actions/list-games.js';
import { lookAt } from '../src/referee/actions/play.js';
import type { Game } from '../src/referee/documents/game.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { subcommand } from './options.js';

export const board: Subcommand = {
  data: subcommand('board'),

  async execute(context) {
    const { referee, action, respond, localizer } = context;
    const { game, choices } = await findOwnBoard(referee, action);
    if (game) return postAgain(context, game);
    if (choices.length > 0) return respond.replyPrivately(whichBoardView(localizer, choices));
    const [others, elsewhere] = await Promise.all([
      findChannelGame(referee.store, action),
      listOwnGames(referee, action),
    ]);
    // An arena can be booked for a week, and must not hide the user's own games all that time.
    if (others && (others.phase !== 'booked' || elsewhere.length === 0))
      return viewsOf(others).isPostedForOnlookers
        ? postAgain(context, others)
        : showToOnlooker(context, others);
    return elsewhere.length > 0
      ? respond.replyPrivately(gameListView(localizer, elsewhere))
      : { refused: 'noMatch' };
  },

  buttons: [
    onButton(BUTTONS.resume, 'new message', async (context, [gameId]) => {
      const found = await lookAt(context.referee, gameId);
      return isRefusal(found) ? found : postAgain(context, found.game);
    }),
  ],
};

function postAgain(context: Context, game: Game): Handled {
  const { action, mayPostPublicly } = context;
  // A post that only this user can see must not take the place of one that everyone can.
  const isPublic =
    viewsOf(game).hasPublicBoard && action.audience !== 'wouldBePrivate' && mayPostPublicly(action);
  return isPublic ? showAnew(context, game) : show(context, { game });
}

/** A new public post would take the buttons from under those who are playing. */
function showToOnlooker(context: Context, game: Game): Handled {
  return context.respond.replyPrivately(drawPrivate(context, game, context.action));
}
