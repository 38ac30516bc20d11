import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { rulesView } from '../src/discord/views/rules.js';
import { VARIANT_NAMES } from '../src/rules/variants.js';
import { subcommand, variantOption } from './options.js';

export const rules: Subcommand = {
  data: subcommand('rules').addStringOption(variantOption()),

  execute({ options, respond, localizer }) {
    const variant = options.getChoice('variant', VARIANT_NAMES) ?? 'classic';
    return respond.replyPrivately(rulesView(localizer, variant));
  },

  buttons: [
    onButton(BUTTONS.rules, 'update', ({ respond, localizer }, [variant, page]) =>
      respond.update(rulesView(localizer, variant, page)),
    ),
  ],
};
