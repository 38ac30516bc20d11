import { adoptPost } from '../src/discord/delivery/follow-ups.js';
import {
  type Context,
  type Handled,
  onButton,
  type Subcommand,
} from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { boardView, privateBoardView } from '../src/discord/views/board.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { gameListView, whichBoardView } from '../src/discord/views/choose-game.js';
import { lookAt, openPrivateBoard } from '../src/referee/actions/boards.js';
import { findOwnBoard, listOwnGames } from '../src/referee/actions/find-game.js';
import { findChannelGame } from '../src/referee/actions/games-of-user.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { subcommand } from './options.js';

export const board: Subcommand = {
  data: subcommand('board'),

  async execute(context) {
    const { referee, action, respond, localizer } = context;
    const own = await findOwnBoard(referee, action);
    if (!Array.isArray(own)) {
      return own.kind === 'entrant'
        ? show(context, await openPrivateBoard(referee, action, own.id))
        : postAgain(context, own.id);
    }
    if (own.length > 0) return respond.replyPrivately(whichBoardView(localizer, own));
    const [others, elsewhere] = await Promise.all([
      findChannelGame(referee.store, action),
      listOwnGames(referee, action),
    ]);
    // An arena can be booked for a week, and must not hide the user's own games all that time.
    if (others && (others.phase !== 'booked' || elsewhere.length === 0))
      return showToOnlooker(context, others.id);
    return elsewhere.length > 0
      ? respond.replyPrivately(gameListView(localizer, elsewhere))
      : { refused: 'noMatch' };
  },

  buttons: [onButton(BUTTONS.resume, 'new message', (context, [gameId]) => postAgain(context, gameId))],
};

async function postAgain(context: Context, gameId: string): Handled {
  const { referee, action, respond, localizerFor, mayPostPublicly } = context;
  // A post that only this user can see must not take the place of one that everyone can.
  if (action.audience === 'wouldBePrivate' || !mayPostPublicly(action)) {
    return show(context, await openPrivateBoard(referee, action, gameId));
  }
  const update = await lookAt(referee, gameId);
  if (isRefusal(update)) return update;
  const post = await respond.reply(boardView(localizerFor(update.game.language), update.game), {
    withResponse: true,
  });
  await adoptPost(context, gameId, post, update);
  return undefined;
}

/** A new public post would take the buttons from under those who are playing. */
async function showToOnlooker({ referee, action, respond, localizer }: Context, gameId: string): Handled {
  const update = await lookAt(referee, gameId);
  if (isRefusal(update)) return update;
  return respond.replyPrivately(privateBoardView(localizer, update.game, { userId: action.userId }));
}
