import { onButton, type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { postGame, redrawGame, refuseIfUnseen } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { answerInvitation, invite } from '../src/referee/actions/play.js';
import { id } from '../src/referee/documents/fields.js';
import { startSolo } from '../src/referee/match/solo.js';
import { pointsOption, required, subcommand, terms, userOption, variantOption } from './options.js';

export const challenge: Subcommand = {
  definition: subcommand(
    'challenge',
    required(userOption('opponent', 'opponent')),
    pointsOption,
    variantOption,
  ),
  run: withOptions(terms.extend({ opponent: id }), async (context, { opponent, ...wishes }) => {
    const { referee, botId, botIds } = context;
    if (opponent === botId) return postGame(context, (action) => startSolo(referee, action, wishes));
    if (botIds.includes(opponent)) return { refused: 'bot' };
    return (
      refuseIfUnseen(context) ?? postGame(context, (action) => invite(referee, action, opponent, wishes))
    );
  }),
  buttons: [
    onButton(BUTTONS.answer, 'update', (context, [gameId, answer]) =>
      redrawGame(context, (action) => answerInvitation(context.referee, action, gameId, answer)),
    ),
  ],
};
