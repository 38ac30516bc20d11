import type { Logger } from 'pino';
import { relocateBoard, revokePass } from '../../referee/actions/boards.js';
import type { BoardMessage, InteractionToken } from '../../referee/documents/game.js';
import type { Referee } from '../../referee/game/referee.js';
import { type GameUpdate, supersedes } from '../../referee/game/transaction.js';
import { boardView } from '../views/board.js';
import type { Localizer } from '../views/localizer.js';
import type { Message } from '../views/message.js';
import { movedView, reminderView } from '../views/reminder.js';
import type { Responder } from './responder.js';
import { isUsable, type Webhook } from './webhook.js';
import { createWriteQueue, type Writes } from './write-queue.js';

/** How long a press waits for its turn to write, before it is acknowledged and drawn later. */
const BRIEF_WAIT = 600;

type View = (report: GameUpdate) => Message;

/**
 * Keeps boards up to date. Hand it a report straight after the commit, with no wait between: the order
 * of these calls is the order of the writes. Only an answer to an interaction can throw.
 */
export interface BoardUpdater {
  /** Answers with a new game's first board. */
  post(respond: Responder, report: GameUpdate): Promise<void>;
  /** Answers with a new post of a game that has a board, and makes that post the board. */
  repost(respond: Responder, report: GameUpdate): Promise<void>;
  /** Answers a press on a public post by updating it. If it is an old post, the board follows. */
  redraw(respond: Responder, report: GameUpdate, pressed: BoardMessage): Promise<void>;
  /** Answers a press on a private copy by updating it. The board follows. */
  redrawCopy(respond: Responder, report: GameUpdate, messageId: string, view: View): Promise<void>;
  /** Edits the board, after a change that was made elsewhere. */
  editBoard(report: GameUpdate): Promise<void>;
  /** An edit pings nobody, so a reminder or a tournament's new stage is a new message. */
  ping(report: GameUpdate): Promise<void>;
  /** Edits the board and pings, after a change that no interaction is waiting on. */
  follow(report: GameUpdate): Promise<void>;
  /** Shows a change with the game's earlier passes, after the answer that carried `failed` did not arrive. */
  recover(report: GameUpdate, failed: InteractionToken): Promise<void>;
}

interface BoardUpdaterOptions {
  readonly referee: Referee;
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly localizerFor: (locale: string) => Localizer;
}

export function createBoardUpdater({
  referee,
  webhook,
  log,
  localizerFor,
}: BoardUpdaterOptions): BoardUpdater {
  const queue = createWriteQueue();
  const publicView: View = ({ game }) => boardView(localizerFor(game.language), game);
  const bestEffort = (what: string, work: Promise<void>): Promise<void> =>
    work.catch((error) => log.warn({ err: error }, `${what} The game is not affected.`));

  async function editIfBehind(writes: Writes): Promise<void> {
    const { newest } = writes;
    if (writes.drawn >= newest.game.version || !isUsable(newest.board, referee.now())) return;
    await webhook.edit(newest.board, publicView(newest));
    writes.drawn = newest.game.version;
  }

  function editBoard(report: GameUpdate): Promise<void> {
    return bestEffort('A board could not be updated.', queue.enqueue(report.game.id, report, editIfBehind));
  }

  async function answerPress(key: string, respond: Responder, report: GameUpdate, view: View): Promise<void> {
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

  const redrawCopy: BoardUpdater['redrawCopy'] = async (respond, report, messageId, view) => {
    await Promise.all([
      answerPress(`${report.game.id}:${messageId}`, respond, report, view),
      editBoard(report),
    ]);
  };

  /** Sends a new post. If that is not the game's first, it becomes the board and the last one a link to it. */
  async function publish(
    shown: GameUpdate,
    send: (message: Message) => Promise<BoardMessage | null>,
  ): Promise<void> {
    const post = await send({ pings: shown.call, ...publicView(shown) });
    if (post?.messageId) await bestEffort('An old board could not be retired.', takeOver(post, shown));
  }

  async function takeOver(post: BoardMessage, { game }: GameUpdate): Promise<void> {
    const moved = await relocateBoard(referee, game.id, post);
    if (!moved) return;
    const { report, retired } = moved;
    await queue.enqueue(game.id, report, async (writes) => {
      writes.drawn = game.version;
      await bestEffort('A board could not be updated.', editIfBehind(writes));
      if (!isUsable(retired, referee.now())) return;
      await webhook.edit(retired, movedView(localizerFor(game.language), game.place, post.messageId));
    });
  }

  async function sendPings(report: GameUpdate): Promise<void> {
    const { game, board, lastPass, reminder, call } = report;
    if (!isUsable(lastPass, referee.now())) return;
    if (call) await publish(report, (message) => webhook.send(lastPass, message));
    if (!reminder) return;
    const messageId =
      board?.messageId ?? (isUsable(board, referee.now()) ? await webhook.messageIdOf(board) : null);
    await webhook.send(lastPass, reminderView(localizerFor(game.language), game.place, messageId, reminder));
  }

  const ping: BoardUpdater['ping'] = (report) => bestEffort('A ping could not be sent.', sendPings(report));
  const follow: BoardUpdater['follow'] = (report) => editBoard(report).then(() => ping(report));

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
