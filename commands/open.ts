import { type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { postGame, refuseIfUnseen } from '../src/discord/interactions/show.js';
import { invite } from '../src/referee/actions/play.js';
import { pointsOption, subcommand, terms, variantOption } from './options.js';

export const open: Subcommand = {
  definition: subcommand('open', pointsOption, variantOption),
  run: withOptions(
    terms,
    async (context, wishes) =>
      refuseIfUnseen(context) ?? postGame(context, (action) => invite(context.referee, action, null, wishes)),
  ),
};
