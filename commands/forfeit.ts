import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { forfeitGame } from '../src/referee/actions/play.js';
import { findOwnGame } from '../src/referee/game/live-games.js';
import { subcommand } from './options.js';

export const forfeit: Subcommand = {
  data: subcommand('forfeit'),

  async execute(context) {
    const { referee, action } = context;
    const gameId = await findOwnGame(referee.store, action.place, action.userId);
    if (!gameId) return { refused: 'noMatch' };
    return show(context, await forfeitGame(referee, action, gameId));
  },

  buttons: [
    onButton(BUTTONS.forfeit, 'update', async (context, [gameId]) =>
      show(context, await forfeitGame(context.referee, context.action, gameId)),
    ),
  ],
};
