import type { Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { invite } from '../src/referee/actions/play.js';
import {
  paceOption,
  pointsOption,
  readGameOptions,
  stakeOption,
  subcommand,
  variantOption,
} from './options.js';

export const open: Subcommand = {
  data: subcommand('open')
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption())
    .addStringOption(paceOption())
    .addStringOption(stakeOption()),

  async execute(context) {
    const update = await invite(context.referee, context.action, null, readGameOptions(context.options));
    return show(context, update);
  },
};
