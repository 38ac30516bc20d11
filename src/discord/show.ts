import type { Action } from '../referee/referee.js';
import { isRefusal, type Refusal } from '../referee/refusals.js';
import type { Report } from '../referee/table.js';
import type { Context, Handled } from './command.js';
import { privateBoardView } from './views/board.js';
import { anchorOf } from './webhook.js';

type Act = (action: Action) => Promise<Report | Refusal>;

/** Why the user cannot start something here that others must see, if they cannot. */
export function refuseIfUnseen({ audience }: Context): Refusal | undefined {
  return audience === 'channel' ? undefined : { refused: audience };
}

/** Commits a new game, then answers with its board. */
export async function postGame(context: Context, act: Act): Handled {
  const { action, audience, painter, respond } = context;
  const report = await act({
    ...action,
    board: audience === 'wouldBePrivate' ? null : anchorOf(action.pass),
  });
  if (isRefusal(report)) return report;
  if (report.board?.token === action.pass.token) await painter.post(respond, report);
  else await whisperBoard(context, report);
  return undefined;
}

/** Commits a press, then answers by updating whichever copy of the board was pressed. */
export async function redrawGame(context: Context, act: Act, note?: (report: Report) => string): Handled {
  const { action, pressed, painter, respond, voice } = context;
  const board = pressed && !pressed.isPrivate ? anchorOf(action.pass, pressed.messageId) : null;
  const report = await act({ ...action, board });
  if (isRefusal(report)) return report;
  if (board) await painter.redraw(respond, report, board);
  else
    await respond
      .update(privateBoardView(voice, report, note?.(report)))
      .finally(() => painter.follow(report));
  return undefined;
}

/** Answers with a private, playable copy of the board. The public one follows. */
export function whisperBoard(
  { respond, painter, voice }: Context,
  report: Report,
  note?: string,
): Promise<void> {
  return respond.whisper(privateBoardView(voice, report, note)).finally(() => painter.follow(report));
}
