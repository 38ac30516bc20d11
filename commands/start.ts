import { DIFFICULTIES } from '../src/computer/difficulty.js';
import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { startSolo } from '../src/referee/actions/play.js';
import { rematch } from '../src/referee/actions/rematch.js';
import { choice, named, pointsOption, readGameOptions, subcommand, variantOption } from './options.js';

export const start: Subcommand = {
  data: subcommand('start')
    // Discord's clients put bare text into an option only if it is required, and `/rps start 3` must work.
    .addIntegerOption(pointsOption().setRequired(true))
    .addStringOption(variantOption())
    .addStringOption((option) =>
      named(option, 'difficulty', 'options.difficulty').addChoices(
        DIFFICULTIES.map((level) => choice(level, (t) => t(`difficulties.${level}`))),
      ),
    ),

  async execute(context) {
    const { referee, action, options } = context;
    const difficulty = options.getChoice('difficulty', DIFFICULTIES);
    const update = await startSolo(referee, action, readGameOptions(options), difficulty);
    return show(context, update);
  },

  buttons: [
    onButton(BUTTONS.rematch, 'new message', async (context, [gameId]) => {
      // The pressed message keeps showing the finished match, so the press is answered as a command is.
      const action = { ...context.action, pressed: null };
      const update = await rematch(context.referee, action, gameId);
      return show({ ...context, action }, update);
    }),
  ],
};
