import { askToCancel } from '../../referee/actions/play.js';
import { isRefusal } from '../../referee/game/refusals.js';
import { confirmView } from '../views/confirmation.js';
import type { Context, Handled } from './command.js';
import { show } from './show.js';

/** Asks privately before a game is cancelled for everyone in it. */
export async function confirmCancel(
  context: Context,
  gameId: string,
  question: string,
  confirmId: string,
): Handled {
  const { referee, action, respond, localizer } = context;
  const update = await askToCancel(referee, action, gameId);
  if (isRefusal(update)) return update;
  await show(context, update);
  if (update.isRepeat || update.game.endedAt !== null) return undefined;
  // Under this question, a button named Cancel would read as a yes.
  return respond.replyPrivately(confirmView(localizer, question, confirmId, localizer.t('buttons.goBack')));
}
