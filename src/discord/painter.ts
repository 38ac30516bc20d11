import type { Logger } from 'pino';
import { relocateBoard, revokePass } from '../referee/boards.js';
import type { Anchor, Pass } from '../referee/documents/game.js';
import type { Referee } from '../referee/referee.js';
import { type Report, supersedes } from '../referee/table.js';
import type { Message } from './message.js';
import type { Responder } from './responder.js';
import { boardView } from './views/board.js';
import { movedView, reminderView } from './views/notice.js';
import type { Voice } from './voice.js';
import { isUsable, type Webhook } from './webhook.js';
import { createWriteQueue, type Writes } from './write-queue.js';

/** How long a press waits for its turn to write, before it is acknowledged and drawn later. */
const BRIEF_WAIT = 600;

type View = (report: Report) => Message;

/**
 * Keeps boards up to date. Hand it a report straight after the commit, with no wait between: the order
 * of these calls is the order of the writes. Only an answer to an interaction can throw.
 */
export interface Painter {
  /** Answers with a new game's first board. */
  post(respond: Responder, report: Report): Promise<void>;
  /** Answers with a new post of a game that has a board, and makes that post the board. */
  repost(respond: Responder, report: Report): Promise<void>;
  /** Answers a press on a public post by updating it. If it is an old post, the board follows. */
  redraw(respond: Responder, report: Report, pressed: Anchor): Promise<void>;
  /** Answers a press on a private copy by updating it. The board follows. */
  redrawCopy(respond: Responder, report: Report, messageId: string, view: View): Promise<void>;
  /** Edits the board, after a change that was made elsewhere. */
  editBoard(report: Report): Promise<void>;
  /** An edit pings nobody, so a reminder or a tournament's new stage is a new message. */
  ping(report: Report): Promise<void>;
  /** Edits the board and pings, after a change that no interaction is waiting on. */
  follow(report: Report): Promise<void>;
  /** Shows a change with the game's earlier passes, after the answer that carried `failed` did not arrive. */
  recover(report: Report, failed: Pass): Promise<void>;
}

interface PainterOptions {
  readonly referee: Referee;
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly voiceOf: (locale: string) => Voice;
}

export function createPainter({ referee, webhook, log, voiceOf }: PainterOptions): Painter {
  const queue = createWriteQueue();
  const publicView: View = ({ game }) => boardView(voiceOf(game.language), game);
  const bestEffort = (what: string, work: Promise<void>): Promise<void> =>
    work.catch((error) => log.warn({ err: error }, `${what} The game is not affected.`));

  async function editIfBehind(writes: Writes): Promise<void> {
    const { newest } = writes;
    if (writes.drawn >= newest.game.version || !isUsable(newest.board, referee.now())) return;
    await webhook.edit(newest.board, publicView(newest));
    writes.drawn = newest.game.version;
  }

  function editBoard(report: Report): Promise<void> {
    return bestEffort('A board could not be updated.', queue.enqueue(report.game.id, report, editIfBehind));
  }

  async function answerPress(key: string, respond: Responder, report: Report, view: View): Promise<void> {
    const ahead = queue.lengthOf(key);
    const acknowledge = (): void =>
      void bestEffort('A press could not be acknowledged.', respond.acknowledge());
    const timer = ahead > 0 ? setTimeout(acknowledge, ahead > 1 ? 0 : BRIEF_WAIT) : undefined;
    await queue.enqueue(key, report, async (writes) => {
      clearTimeout(timer);
      const { newest } = writes;
      // Of many presses that were acknowledged, one write shows them all.
      if (respond.hasAnswered() && writes.drawn >= newest.game.version) return respond.acknowledge();
      await respond.update(view(newest));
      writes.drawn = newest.game.version;
    });
  }

  const redrawCopy: Painter['redrawCopy'] = async (respond, report, messageId, view) => {
    await Promise.all([
      answerPress(`${report.game.id}:${messageId}`, respond, report, view),
      editBoard(report),
    ]);
  };

  /** Sends a new post. If that is not the game's first, it becomes the board and the last one a link to it. */
  async function publish(shown: Report, send: (message: Message) => Promise<Anchor | null>): Promise<void> {
    const post = await send({ pings: shown.call, ...publicView(shown) });
    if (post?.messageId) await bestEffort('An old board could not be retired.', takeOver(post, shown));
  }

  async function takeOver(post: Anchor, { game }: Report): Promise<void> {
    const moved = await relocateBoard(referee, game.id, post);
    if (!moved) return;
    const { report, retired } = moved;
    await queue.enqueue(game.id, report, async (writes) => {
      writes.drawn = game.version;
      await bestEffort('A board could not be updated.', editIfBehind(writes));
      if (!isUsable(retired, referee.now())) return;
      await webhook.edit(retired, movedView(voiceOf(game.language), game.place, post.messageId));
    });
  }

  async function sendPings(report: Report): Promise<void> {
    const { game, board, lastPass, reminder, call } = report;
    if (!isUsable(lastPass, referee.now())) return;
    if (call) await publish(report, (message) => webhook.send(lastPass, message));
    if (!reminder) return;
    const messageId =
      board?.messageId ?? (isUsable(board, referee.now()) ? await webhook.messageIdOf(board) : null);
    await webhook.send(lastPass, reminderView(voiceOf(game.language), game.place, messageId, reminder));
  }

  const ping: Painter['ping'] = (report) => bestEffort('A ping could not be sent.', sendPings(report));
  const follow: Painter['follow'] = (report) => editBoard(report).then(() => ping(report));

  return {
    post: (respond, report) =>
      publish(report, (message) => queue.enqueue(report.game.id, report, () => respond.post(message))),
    repost: (respond, report) => publish(report, (message) => respond.post(message, true)),
    redraw: (respond, report, pressed) =>
      supersedes(pressed, report.board)
        ? answerPress(report.game.id, respond, report, publicView)
        : redrawCopy(respond, report, pressed.messageId ?? '', publicView),
    redrawCopy,
    editBoard,
    ping,
    follow,
    recover: (report, failed) =>
      bestEffort(
        'A board could not be mended.',
        revokePass(referee, report, failed).then((mended) => mended && follow(mended)),
      ),
  };
}
