import { BUTTONS } from '../src/discord/buttons.js';
import { onButton, type Subcommand } from '../src/discord/command.js';
import { confirmView, noticeView } from '../src/discord/views/notice.js';
import { beginErasure, finishErasure } from '../src/referee/erasure.js';
import { subcommand } from './options.js';

export const forget: Subcommand = {
  definition: subcommand('forget'),
  async run({ respond, voice, action }) {
    await respond.whisper(confirmView(voice, voice.t('forget.confirm'), BUTTONS.forget.id(action.userId)));
    return undefined;
  },
  buttons: [
    onButton(
      BUTTONS.forget,
      'update',
      async ({ referee, action, painter, respond, voice, log }, [userId]) => {
        if (userId !== action.userId) return { refused: 'confirmationExpired' };
        await beginErasure(referee, userId);
        const edits: Promise<void>[] = [];
        const outcome = await finishErasure(referee, userId, (report) =>
          edits.push(painter.follow(report)),
        ).then(
          () => 'forget.done' as const,
          (error: unknown) => {
            log.error({ err: error }, 'An erasure was interrupted, and will resume by itself.');
            return 'forget.underWay' as const;
          },
        );
        await Promise.all([respond.update(noticeView(voice.t(outcome))), ...edits]);
        return undefined;
      },
    ),
    // Every confirmation's Cancel button.
    onButton(BUTTONS.dismiss, 'update', async ({ respond, voice }) => {
      await respond.update(noticeView(voice.t('notices.cancelled')));
      return undefined;
    }),
  ],
};
