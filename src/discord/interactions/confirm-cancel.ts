import type { Outcome } from '../../referee/game/commit.js';
import { isRefusal, type Refusal } from '../../referee/game/refusals.js';
import { confirmView } from '../views/notice.js';
import type { Context, Handled } from './command.js';
import { show } from './show.js';

/** Asks privately before a game is cancelled for everyone in it. */
export async function confirmCancel(
  context: Context,
  asked: Outcome | Refusal,
  question: string,
  confirmId: string,
): Handled {
  if (isRefusal(asked)) return asked;
  const { respond, localizer } = context;
  // The press draws the board first, so that its token can show the cancellation there.
  await show(context, asked);
  if (asked.isRepeat || asked.game.endedAt !== null) return undefined;
  // Under this question, a button named Cancel would read as a yes.
  return respond.replyPrivately(confirmView(localizer, question, confirmId, localizer.t('buttons.goBack')));
}
