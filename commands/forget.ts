import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { confirmView, noticeView } from '../src/discord/views/notice.js';
import { beginErasure, continueErasure } from '../src/referee/upkeep/erasure.js';
import { subcommand } from './options.js';

export const forget: Subcommand = {
  data: subcommand('forget'),

  execute({ respond, localizer, action }) {
    const confirmId = BUTTONS.forget.id(action.userId);
    return respond.replyPrivately(confirmView(localizer, localizer.t('forget.confirm'), confirmId));
  },

  buttons: [
    onButton(BUTTONS.forget, 'update', async ({ referee, action, respond, localizer, log }, [userId]) => {
      if (userId !== action.userId) return { refused: 'confirmationExpired' };
      await beginErasure(referee, userId);
      const isDone = await continueErasure(referee, userId).catch((err) =>
        log.error({ err }, 'An erasure was interrupted, and will resume by itself.'),
      );
      return respond.update(noticeView(localizer.t(isDone ? 'forget.done' : 'forget.underWay')));
    }),
  ],
};
