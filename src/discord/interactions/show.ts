import type { Action } from '../../referee/game/referee.js';
import { isRefusal, type Refusal } from '../../referee/game/refusals.js';
import type { GameUpdate } from '../../referee/game/transaction.js';
import { anchorOf } from '../delivery/webhook.js';
import { privateBoardView } from '../views/board.js';
import { noticeView } from '../views/notice.js';
import type { Context, Handled } from './command.js';

type Act = (action: Action) => Promise<GameUpdate | Refusal>;
/** A line for under a private board, on what the action did. */
type Note = (report: GameUpdate) => string;

/** Why the user cannot start something here that others must see, if they cannot. */
export function refuseIfUnseen({ audience }: Context): Refusal | undefined {
  return audience === 'channel' ? undefined : { refused: audience };
}

/** Commits a new game, then answers with its board. */
export async function postGame(context: Context, act: Act): Handled {
  const { action, audience, boards, respond } = context;
  const board = audience === 'wouldBePrivate' ? null : anchorOf(action.pass);
  const report = await act({ ...action, board });
  if (isRefusal(report)) return report;
  // A rematch may have joined a game that has its board already.
  if (!board || report.game.id !== action.id) return whisperBoard(context, report);
  await deliver(context, report, boards.post(respond, report));
  return undefined;
}

/** Commits a press, then answers by updating whichever copy of the board was pressed. */
export async function redrawGame(context: Context, act: Act, note?: Note): Handled {
  const { action, pressed, boards, respond, localizer } = context;
  if (!pressed) throw new Error('Only a press can be answered with an update.');
  const board = pressed.isPrivate ? null : anchorOf(action.pass, pressed.messageId);
  const report = await act({ ...action, board });
  if (isRefusal(report)) return report;

  const answer = board
    ? boards.redraw(respond, report, board)
    : boards.redrawCopy(respond, report, pressed.messageId, (newest) =>
        privateBoardView(localizer, newest, note?.(newest)),
      );
  await deliver(context, report, answer);
  await boards.ping(report);
  if (board && report.stale === 'old board')
    await respond.replyPrivately(noticeView(localizer.t('board.notCounted')));
  return undefined;
}

/** Answers with a private, playable copy of the board. The public one follows. */
export async function whisperBoard(context: Context, report: GameUpdate | Refusal, note?: Note): Handled {
  if (isRefusal(report)) return report;
  const { respond, boards, localizer } = context;
  const answer = respond.replyPrivately(privateBoardView(localizer, report, note?.(report)));
  await deliver(context, report, Promise.all([answer, boards.editBoard(report)]));
  await boards.ping(report);
  return undefined;
}

/** The commit stored this action's pass in the hope that its answer would arrive. If it does not, that is undone. */
async function deliver(
  { action, boards, afterApology }: Context,
  report: GameUpdate,
  answer: Promise<unknown>,
): Promise<void> {
  try {
    await answer;
  } catch (error) {
    afterApology(() => boards.recover(report, action.pass));
    throw error;
  }
}
