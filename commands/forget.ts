import { onButton, type Subcommand } from '../src/discord/interactions/command.js';
import { BUTTONS } from '../src/discord/views/buttons.js';
import { confirmView } from '../src/discord/views/confirmation.js';
import { noticeView } from '../src/discord/views/notice.js';
import { beginErasure, finishErasure } from '../src/referee/upkeep/erasure.js';
import { subcommand } from './options.js';

export const forget: Subcommand = {
  definition: subcommand('forget'),
  async run({ respond, localizer, action }) {
    await respond.replyPrivately(
      confirmView(localizer, localizer.t('forget.confirm'), BUTTONS.forget.id(action.userId)),
    );
    return undefined;
  },
  buttons: [
    onButton(
      BUTTONS.forget,
      'update',
      async ({ referee, action, boards, respond, localizer, log }, [userId]) => {
        if (userId !== action.userId) return { refused: 'confirmationExpired' };
        await beginErasure(referee, userId);
        const edits: Promise<void>[] = [];
        const outcome = await finishErasure(referee, userId, (report) =>
          edits.push(boards.follow(report)),
        ).then(
          () => 'forget.done' as const,
          (error: unknown) => {
            log.error({ err: error }, 'An erasure was interrupted, and will resume by itself.');
            return 'forget.underWay' as const;
          },
        );
        await Promise.all([respond.update(noticeView(localizer.t(outcome))), ...edits]);
        return undefined;
      },
    ),
    // Every confirmation's Cancel button.
    onButton(BUTTONS.dismiss, 'update', async ({ respond, localizer }) => {
      await respond.update(noticeView(localizer.t('notices.cancelled')));
      return undefined;
    }),
  ],
};
