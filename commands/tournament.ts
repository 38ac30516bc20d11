import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { confirmCancel } from '../src/discord/interactions/confirm-cancel.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { openLobby, pressInLobby } from '../src/referee/actions/play.js';
import { MAX_TURN_SECONDS } from '../src/referee/game/tokens.js';
import { named, pointsOption, readGameOptions, subcommand, variantOption } from './options.js';

export const tournament: Subcommand = {
  data: subcommand('tournament')
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption())
    .addIntegerOption((option) =>
      named(option, 'turn-seconds', 'options.turnSeconds').setMinValue(1).setMaxValue(MAX_TURN_SECONDS),
    ),

  async execute(context) {
    const update = await openLobby(context.referee, context.action, readGameOptions(context.options));
    return show(context, update);
  },

  buttons: [
    onButton(BUTTONS.lobby, 'update', async (context, [gameId, choice]) => {
      const { referee, action, localizer } = context;
      if (choice !== 'cancel') return show(context, await pressInLobby(referee, action, gameId, choice));
      return confirmCancel(
        context,
        gameId,
        localizer.t('tournament.confirmCancel'),
        BUTTONS.cancelTournament.id(gameId),
      );
    }),
    onButton(BUTTONS.cancelTournament, 'update', async (context, [gameId]) =>
      show(context, await pressInLobby(context.referee, context.action, gameId, 'cancel')),
    ),
  ],
};
