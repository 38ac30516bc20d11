import { z } from 'zod';
import { DIFFICULTIES } from '../src/computer/difficulty.js';
import { onButton, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { postGame, refuseIfUnseen } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { rematch } from '../src/referee/actions/rematch.js';
import { startSolo } from '../src/referee/match/solo.js';
import { choice, choiceOption, pointsOption, required, subcommand, terms, variantOption } from './options.js';

const difficultyOption = choiceOption(
  'difficulty',
  'difficulty',
  DIFFICULTIES.map((level) => choice(level, (t) => t(`difficulties.${level}`))),
);

export const start: Subcommand = {
  // Discord's clients put bare text into an option only if it is required, and `/rps start 3` must work.
  definition: subcommand('start', required(pointsOption), variantOption, difficultyOption),
  run: withOptions(terms.extend({ difficulty: z.enum(DIFFICULTIES).optional() }), (context, options) =>
    postGame(context, (action) => startSolo(context.referee, action, options, options.difficulty)),
  ),
  buttons: [
    onButton(BUTTONS.rematch, 'new message', (context, [gameId]) =>
      postGame(context, (action) => rematch(context.referee, action, gameId, refuseIfUnseen(context))),
    ),
  ],
};
