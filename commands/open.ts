import { type Subcommand, withOptions } from '../src/discord/command.js';
import { postGame, refuseIfUnseen } from '../src/discord/show.js';
import { invite } from '../src/referee/play.js';
import { pointsOption, subcommand, terms, variantOption } from './options.js';

export const open: Subcommand = {
  definition: subcommand('open', pointsOption, variantOption),
  run: withOptions(
    terms,
    async (context, wishes) =>
      refuseIfUnseen(context) ?? postGame(context, (action) => invite(context.referee, action, null, wishes)),
  ),
};
