import { MINUTE, WEEK } from '../src/base/time.js';
import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { confirmCancel } from '../src/discord/interactions/confirm-cancel.js';
import { show } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import {
  bookArena,
  bookNextWeek,
  leaveArena,
  lookAtOwnBoard,
  releaseEntrants,
  setPaused,
} from '../src/referee/actions/arena.js';
import { cancelGame } from '../src/referee/actions/cancel.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { named, pointsOption, readGameOptions, subcommand, toUserText, variantOption } from './options.js';

export const arena: Subcommand = {
  data: subcommand('arena')
    .addIntegerOption((option) => named(option, 'minutes', 'options.minutes').setMinValue(1).setMaxValue(120))
    .addIntegerOption((option) =>
      named(option, 'starts-in', 'options.startsIn')
        .setMinValue(0)
        .setMaxValue(WEEK / MINUTE),
    )
    .addStringOption((option) => named(option, 'name', 'options.arenaName').setMaxLength(60))
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption()),

  async execute(context) {
    const { referee, action, options } = context;
    const outcome = await bookArena(referee, action, {
      ...readGameOptions(options),
      minutes: options.getInteger('minutes'),
      startsIn: options.getInteger('starts-in'),
      name: toUserText(options.getString('name')),
    });
    return show(context, outcome);
  },

  buttons: [
    onButton(BUTTONS.joinArena, 'update', async (context, [arenaId]) =>
      show(context, await context.crowd.joinArena(arenaId, context.action)),
    ),
    onButton(BUTTONS.leaveArena, 'update', async (context, [arenaId]) =>
      show(context, await leaveArena(context.referee, context.action, arenaId)),
    ),
    onButton(BUTTONS.ownArenaBoard, 'new message', async (context, [arenaId]) =>
      show(context, await lookAtOwnBoard(context.referee, context.action, arenaId)),
    ),
    onButton(BUTTONS.arenaNextWeek, 'new message', async (context, [arenaId]) =>
      show(context, await bookNextWeek(context.referee, context.action, arenaId)),
    ),
    onButton(BUTTONS.askToCancelArena, 'update', async (context, [arenaId]) => {
      const { referee, action, localizer } = context;
      const asked = await cancelGame(referee, action, arenaId, 'ask');
      return confirmCancel(
        context,
        asked,
        localizer.t('arena.confirmCancel'),
        BUTTONS.cancelArena.id(arenaId),
      );
    }),
    onButton(BUTTONS.cancelArena, 'update', async (context, [arenaId]) => {
      const { referee, action } = context;
      const outcome = await cancelGame(referee, action, arenaId, 'confirm');
      if (isRefusal(outcome)) return outcome;
      return show(context, outcome).finally(() => releaseEntrants(referee, arenaId));
    }),
    onButton(BUTTONS.pause, 'update', async (context, [entrantId, state]) =>
      show(context, await setPaused(context.referee, context.action, entrantId, state === 'on')),
    ),
  ],
};
