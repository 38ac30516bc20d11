import { type Subcommand, withOptions } from '../src/discord/command.js';
import { rulesView } from '../src/discord/views/rules.js';
import { subcommand, terms, variantOption } from './options.js';

export const rules: Subcommand = {
  definition: subcommand('rules', variantOption),
  run: withOptions(terms, async ({ respond, voice }, { variant = 'classic' }) => {
    await respond.whisper(rulesView(voice, variant));
    return undefined;
  }),
};
