import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { confirmCancel } from '../src/discord/interactions/confirm-cancel.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { cancelGame } from '../src/referee/actions/cancel.js';
import { openLobby, pressInLobby } from '../src/referee/actions/tournament.js';
import { MAX_TURN_SECONDS } from '../src/referee/documents/messages.js';
import { named, pointsOption, readGameOptions, subcommand, variantOption } from './options.js';

export const tournament: Subcommand = {
  data: subcommand('tournament')
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption())
    .addIntegerOption((option) =>
      named(option, 'turn-seconds', 'options.turnSeconds').setMinValue(1).setMaxValue(MAX_TURN_SECONDS),
    ),

  async execute(context) {
    const outcome = await openLobby(context.referee, context.action, readGameOptions(context.options));
    return show(context, outcome);
  },

  buttons: [
    onButton(BUTTONS.lobby, 'update', async (context, [gameId, choice]) => {
      const { referee, action, localizer } = context;
      if (choice !== 'cancel') return show(context, await pressInLobby(referee, action, gameId, choice));
      const asked = await cancelGame(referee, action, gameId, 'ask');
      const question = localizer.t('tournament.confirmCancel');
      return confirmCancel(context, asked, question, BUTTONS.cancelTournament.id(gameId));
    }),
    onButton(BUTTONS.cancelTournament, 'update', async (context, [gameId]) =>
      show(context, await cancelGame(context.referee, context.action, gameId, 'confirm')),
    ),
  ],
};
