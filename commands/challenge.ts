import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { answerChallenge, invite, startSolo } from '../src/referee/actions/play.js';
import { named, pointsOption, readGameOptions, subcommand, variantOption } from './options.js';

export const challenge: Subcommand = {
  data: subcommand('challenge')
    .addUserOption((option) => named(option, 'opponent', 'options.opponent').setRequired(true))
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption()),

  async execute(context) {
    const { referee, action, options, botId } = context;
    const opponent = options.getUser('opponent');
    if (!opponent) return { refused: 'badOption', option: 'opponent' };
    if (opponent.id === botId)
      return show(context, await startSolo(referee, action, readGameOptions(options)));
    if (opponent.bot) return { refused: 'bot' };
    const update = await invite(referee, action, opponent.id, readGameOptions(options));
    return show(context, update);
  },

  buttons: [
    onButton(BUTTONS.answer, 'update', async (context, [gameId, answer]) => {
      const update = await answerChallenge(context.referee, context.action, gameId, answer);
      return show(context, update);
    }),
  ],
};
