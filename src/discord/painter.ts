import type { Logger } from 'pino';
import { relocateBoard } from '../referee/boards.js';
import type { Anchor } from '../referee/documents/game.js';
import type { Referee } from '../referee/referee.js';
import { type Report, supersedes } from '../referee/table.js';
import type { Message } from './message.js';
import type { Responder } from './responder.js';
import { boardView } from './views/board.js';
import { movedView, reminderView } from './views/notice.js';
import type { Voice } from './voice.js';
import { isUsable, type Webhook } from './webhook.js';
import { type Canvas, createWriteQueue } from './write-queue.js';

/** How long a press waits for its turn to write, before it is acknowledged and drawn later. */
const BRIEF_WAIT = 600;

/** Keeps public boards up to date. Only the answer to an interaction can throw: the rest is cosmetic. */
export interface Painter {
  /** Answers with a new game's first board. */
  post(respond: Responder, report: Report): Promise<void>;
  /** Answers with a new post of a game that has a board, and makes that post the board. */
  repost(respond: Responder, report: Report): Promise<void>;
  /** Answers a press on a public post by updating it. If it is an old post, the board follows. */
  redraw(respond: Responder, report: Report, pressed: Anchor): Promise<void>;
  /** Brings the board up to date after a change that was made elsewhere. */
  follow(report: Report): Promise<void>;
}

interface PainterOptions {
  readonly referee: Referee;
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly voiceOf: (locale: string) => Voice;
}

export function createPainter({ referee, webhook, log, voiceOf }: PainterOptions): Painter {
  const queue = createWriteQueue();
  const view = ({ game }: Report): Message => boardView(voiceOf(game.language), game);
  const bestEffort = (what: string, work: Promise<void>): Promise<void> =>
    work.catch((error) => log.warn({ err: error }, `${what} The game is not affected.`));

  async function draw(canvas: Canvas, write: (message: Message) => Promise<void>): Promise<void> {
    const { newest } = canvas;
    await write(view(newest));
    canvas.drawn = newest.game.version;
  }

  async function catchUp(canvas: Canvas): Promise<void> {
    const { board, game } = canvas.newest;
    if (canvas.drawn >= game.version || !isUsable(board, referee.now())) return;
    await draw(canvas, (message) => webhook.edit(board, message));
  }

  async function update(key: string, respond: Responder, report: Report): Promise<void> {
    const ahead = queue.lengthOf(key);
    const acknowledge = (): void =>
      void bestEffort('A press could not be acknowledged.', respond.acknowledge());
    const timer = ahead > 0 ? setTimeout(acknowledge, ahead > 1 ? 0 : BRIEF_WAIT) : undefined;
    await queue.enqueue(key, report, async (canvas) => {
      clearTimeout(timer);
      // Of many presses that were acknowledged, one write shows them all.
      if (respond.hasAnswered() && canvas.drawn >= canvas.newest.game.version) return respond.acknowledge();
      await draw(canvas, respond.update);
    });
  }

  /** Makes `post`, which shows `shown`, the board, and turns the one before it into a link. */
  async function moveTo(post: Anchor, shown: Report): Promise<void> {
    const { game } = shown;
    const moved = await relocateBoard(referee, game.id, post);
    if (!moved) return;
    const { report, retired } = moved;
    await queue.enqueue(game.id, report, async (canvas) => {
      canvas.drawn = game.version;
      await bestEffort('A board could not be updated.', catchUp(canvas));
      if (!isUsable(retired, referee.now())) return;
      await webhook.edit(retired, movedView(voiceOf(game.language), game.place, post.messageId));
    });
  }

  async function publish(report: Report, send: (message: Message) => Promise<Anchor | null>): Promise<void> {
    const post = await send({ ...view(report), pings: report.call });
    if (post?.messageId) await bestEffort('An old board could not be retired.', moveTo(post, report));
  }

  /** An edit pings nobody, so a reminder or a tournament's new stage is a new message. */
  async function announce(report: Report): Promise<void> {
    const { game, board, lastPass, reminder, call } = report;
    if (!isUsable(lastPass, referee.now())) return;
    if (call) await publish(report, (message) => webhook.send(lastPass, message));
    if (reminder) {
      const messageId = isUsable(board, referee.now())
        ? await webhook.messageIdOf(board)
        : report.board?.messageId;
      await webhook.send(
        lastPass,
        reminderView(voiceOf(game.language), game.place, messageId ?? null, reminder),
      );
    }
  }

  async function follow(report: Report): Promise<void> {
    await bestEffort('A board could not be updated.', queue.enqueue(report.game.id, report, catchUp));
    await bestEffort('A ping could not be sent.', announce(report));
  }

  return {
    post: (respond, report) =>
      publish(report, (message) => queue.enqueue(report.game.id, report, () => respond.post(message))),
    repost: (respond, report) => publish(report, (message) => respond.post(message, true)),
    async redraw(respond, report, pressed) {
      const { id } = report.game;
      if (supersedes(pressed, report.board)) {
        await update(id, respond, report);
        await bestEffort('A ping could not be sent.', announce(report));
      } else {
        await update(`${id}:${pressed.messageId}`, respond, report).finally(() => follow(report));
      }
    },
    follow,
  };
}
