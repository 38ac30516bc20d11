import { type Subcommand, withOptions } from '../src/discord/interactions/command.js';
import { rulesView } from '../src/discord/views/rules.js';
import { subcommand, terms, variantOption } from './options.js';

export const rules: Subcommand = {
  definition: subcommand('rules', variantOption),
  run: withOptions(terms, async ({ respond, localizer }, { variant = 'classic' }) => {
    await respond.replyPrivately(rulesView(localizer, variant));
    return undefined;
  }),
};
