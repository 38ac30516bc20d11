import { DIFFICULTIES } from '../src/computer/difficulty.js';
import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { rematch, rematchStored, showSeals } from '../src/referee/actions/duel.js';
import { startSolo } from '../src/referee/match/solo.js';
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
    const outcome = await startSolo(referee, action, readGameOptions(options), difficulty);
    return show(context, outcome);
  },

  // A handler names its kind of button, and whether it answers by updating the pressed message or with a new one.
  buttons: [
    onButton(
      BUTTONS.soloRematch,
      'new message',
      async (context, [challengerId, points, variant, difficulty]) => {
        const terms = { challengerId, opponentId: null, points, variant, difficulty };
        return show(context, await rematch(context.referee, context.action, terms));
      },
    ),
    onButton(BUTTONS.verify, 'update', async (context, [gameId]) =>
      show(context, await showSeals(context.referee, context.action, gameId)),
    ),
    onButton(BUTTONS.storedRematch, 'new message', async (context, [gameId]) =>
      show(context, await rematchStored(context.referee, context.action, gameId)),
    ),
  ],
};
