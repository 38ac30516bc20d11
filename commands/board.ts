import {
  type Context,
  type Handled,
  onButton,
  type Subcommand,
} from '../src/discord/interactions/command.js';
import { whisperBoard } from '../src/discord/interactions/show.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { findBoard, lookAt } from '../src/referee/actions/boards.js';
import { isRefusal } from '../src/referee/game/refusals.js';
import { subcommand } from './options.js';

export const board: Subcommand = {
  definition: subcommand('board'),
  async run(context) {
    const gameId = await findBoard(context.referee, context.action);
    return gameId ? repost(context, gameId) : { refused: 'noMatch' };
  },
  buttons: [onButton(BUTTONS.resume, 'new message', (context, [gameId]) => repost(context, gameId))],
};

async function repost(context: Context, gameId: string): Handled {
  const report = await lookAt(context.referee, gameId);
  if (isRefusal(report)) return report;
  // A post that only this user can see must not take the place of one that everyone can.
  if (context.audience === 'wouldBePrivate') return whisperBoard(context, report);
  await context.boards.repost(context.respond, report);
  return undefined;
}
