import { revokeToken } from '../../referee/actions/boards.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import { isRefusal, type Refusal } from '../../referee/game/refusals.js';
import { adoptPost, sendPings, showUnprompted } from '../delivery/follow-ups.js';
import { noticeView } from '../views/notice.js';
import type { Context, Handled } from './command.js';

/** Answers with the game as the referee has committed it, and brings its other boards up to date. */
export async function show(context: Context, update: GameUpdate | Refusal): Handled {
  if (isRefusal(update)) return update;
  const { action, boards, respond, localizer, background } = context;
  const post = await boards.answer(respond, action, update).catch((error: unknown) => {
    background.add(showWithEarlierTokens(context, update));
    throw error;
  });

  if (update.answerOn === 'new board') await adoptPost(context, update, post);
  else await sendPings(context, update);
  if (update.answerOn === 'pressed board' && update.stale === 'old board') {
    await respond.replyPrivately(noticeView(localizer.t('board.notCounted')));
  }
  return undefined;
}

/** The change is committed even though its answer failed, so the boards must show it some other way. */
async function showWithEarlierTokens(context: Context, failed: GameUpdate): Promise<void> {
  try {
    const update = await revokeToken(context.referee, failed, context.action.token);
    if (update) await showUnprompted(context, update);
  } catch (err) {
    context.log.warn({ err }, 'A board could not be mended. The game is not affected.');
  }
}
