import type { Action } from '../referee/referee.js';
import { isRefusal, type Refusal } from '../referee/refusals.js';
import type { Report } from '../referee/table.js';
import type { Context, Handled } from './command.js';
import { privateBoardView } from './views/board.js';
import { noticeView } from './views/notice.js';
import { anchorOf } from './webhook.js';

type Act = (action: Action) => Promise<Report | Refusal>;
/** A line for under a private board, on what the action did. */
type Note = (report: Report) => string;

/** Why the user cannot start something here that others must see, if they cannot. */
export function refuseIfUnseen({ audience }: Context): Refusal | undefined {
  return audience === 'channel' ? undefined : { refused: audience };
}

/** Commits a new game, then answers with its board. */
export async function postGame(context: Context, act: Act): Handled {
  const { action, audience, painter, respond } = context;
  const board = audience === 'wouldBePrivate' ? null : anchorOf(action.pass);
  const report = await act({ ...action, board });
  if (isRefusal(report)) return report;
  // A rematch may have joined a game that has its board already.
  if (!board || report.game.id !== action.id) return whisperBoard(context, report);
  await deliver(context, report, painter.post(respond, report));
  return undefined;
}

/** Commits a press, then answers by updating whichever copy of the board was pressed. */
export async function redrawGame(context: Context, act: Act, note?: Note): Handled {
  const { action, pressed, painter, respond, voice } = context;
  if (!pressed) throw new Error('Only a press can be answered with an update.');
  const board = pressed.isPrivate ? null : anchorOf(action.pass, pressed.messageId);
  const report = await act({ ...action, board });
  if (isRefusal(report)) return report;

  const answer = board
    ? painter.redraw(respond, report, board)
    : painter.redrawCopy(respond, report, pressed.messageId, (newest) =>
        privateBoardView(voice, newest, note?.(newest)),
      );
  await deliver(context, report, answer);
  await painter.ping(report);
  if (board && report.stale === 'old board') await respond.whisper(noticeView(voice.t('board.notCounted')));
  return undefined;
}

/** Answers with a private, playable copy of the board. The public one follows. */
export async function whisperBoard(context: Context, report: Report | Refusal, note?: Note): Handled {
  if (isRefusal(report)) return report;
  const { respond, painter, voice } = context;
  const answer = respond.whisper(privateBoardView(voice, report, note?.(report)));
  await deliver(context, report, Promise.all([answer, painter.editBoard(report)]));
  await painter.ping(report);
  return undefined;
}

/** The commit stored this action's pass in the hope that its answer would arrive. If it does not, that is undone. */
async function deliver(
  { action, painter, afterApology }: Context,
  report: Report,
  answer: Promise<unknown>,
): Promise<void> {
  try {
    await answer;
  } catch (error) {
    afterApology(() => painter.recover(report, action.pass));
    throw error;
  }
}
