import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { openGroup, reopenGroup, revealGroup } from '../src/referee/actions/group.js';
import { MAX_TURN_SECONDS } from '../src/referee/documents/messages.js';
import { FINDS } from '../src/rules/group.js';
import { choice, named, readGameOptions, stakeOption, subcommand, variantOption } from './options.js';

export const group: Subcommand = {
  data: subcommand('group')
    .addStringOption(stakeOption())
    .addStringOption((option) =>
      named(option, 'find', 'options.find').addChoices(
        FINDS.map((find) => choice(find, (t) => t(`choices.${find}`))),
      ),
    )
    .addStringOption(variantOption())
    .addIntegerOption((option) =>
      named(option, 'seconds', 'options.seconds').setMinValue(5).setMaxValue(MAX_TURN_SECONDS),
    ),

  async execute(context) {
    const { referee, action, options } = context;
    const outcome = await openGroup(referee, action, {
      ...readGameOptions(options),
      find: options.getChoice('find', FINDS),
      turnSeconds: options.getInteger('seconds'),
    });
    return show(context, outcome);
  },

  buttons: [
    onButton(BUTTONS.groupThrow, 'update', async (context, [gameId, version, move]) => {
      const { crowd, action } = context;
      const attempt = { move, seen: { version } };
      return show(context, await crowd.throwInGroup(gameId, { action, attempt }));
    }),
    onButton(BUTTONS.reveal, 'update', async (context, [gameId]) =>
      show(context, await revealGroup(context.referee, context.action, gameId)),
    ),
    onButton(
      BUTTONS.groupRematch,
      'new message',
      async (context, [id, find, variant, turnSeconds, stake]) => {
        const terms = { find, variant, turnSeconds, hadStake: stake !== undefined };
        return show(context, await reopenGroup(context.referee, context.action, id, terms));
      },
    ),
  ],
};
