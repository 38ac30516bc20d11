import { adoptPost } from '../src/discord/delivery/follow-ups.js';
import {
  type Context,
  type Handled,
  onButton,
  type Subcommand,
} from '../src/discord/interactions/command.js';
import { boardView, privateBoardView } from '../src/discord/views/board.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { findBoard, lookAt } from '../src/referee/actions/boards.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { subcommand } from './options.js';

export const board: Subcommand = {
  data: subcommand('board'),

  async execute(context) {
    const gameId = await findBoard(context.referee, context.action);
    return gameId ? postAgain(context, gameId) : { refused: 'noMatch' };
  },

  buttons: [onButton(BUTTONS.resume, 'new message', (context, [gameId]) => postAgain(context, gameId))],
};

async function postAgain(context: Context, gameId: string): Handled {
  const { referee, action, respond, localizer, localizerFor } = context;
  const update = await lookAt(referee, gameId);
  if (isRefusal(update)) return update;
  const { game } = update;
  // A post that only this user can see must not take the place of one that everyone can.
  if (action.audience === 'wouldBePrivate') {
    return respond.replyPrivately(
      privateBoardView(localizer, game, { hiddenMove: update.hiddenMove(action.userId) }),
    );
  }
  const post = await respond.reply(boardView(localizerFor(game.language), game), { withResponse: true });
  await adoptPost(context, update, post);
  return undefined;
}
