import type { Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { invite } from '../src/referee/actions/duel.js';
import { readGameOptions, subcommand, withDuelOptions } from './options.js';

export const open: Subcommand = {
  data: withDuelOptions(subcommand('open')),

  async execute(context) {
    const outcome = await invite(context.referee, context.action, null, readGameOptions(context.options));
    return show(context, outcome);
  },
};
