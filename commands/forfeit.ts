import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { whichToForfeitView } from '../src/discord/views/choose-game.js';
import { findGameToForfeit } from '../src/referee/actions/find-game.js';
import { forfeitGame } from '../src/referee/actions/play.js';
import { subcommand } from './options.js';

export const forfeit: Subcommand = {
  data: subcommand('forfeit'),

  async execute(context) {
    const { referee, action, respond, localizer } = context;
    const { game, choices } = await findGameToForfeit(referee, action);
    if (game) return show(context, await forfeitGame(referee, action, game.id));
    return choices.length === 0
      ? { refused: 'noMatch' }
      : respond.replyPrivately(whichToForfeitView(localizer, choices));
  },

  buttons: [
    onButton(BUTTONS.forfeit, 'update', async (context, [gameId, phase]) =>
      show(context, await forfeitGame(context.referee, context.action, gameId, phase)),
    ),
  ],
};
