import type { Logger } from '../../base/logger.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { BoardMessage } from '../../referee/documents/game-fields.js';
import type { Action } from '../../referee/game/referee.js';
import { isUsable } from '../../referee/game/tokens.js';
import { boardView, privateBoardView } from '../views/board.js';
import type { Localizer } from '../views/localizer.js';
import type { Message } from '../views/message.js';
import type { Responder } from './responder.js';
import type { Webhook } from './webhook.js';
import { createWriteQueue, type Writes } from './write-queue.js';

/** How long a press waits for earlier writes to its board, before it is deferred and drawn later. */
const LONGEST_WAIT_TO_ANSWER = 600;

/**
 * Keeps a game's public board and its players' private boards current. Call it straight after the commit,
 * with no wait between, because the order of these calls is the order of the writes.
 */
export interface BoardUpdater {
  /**
   * Answers an action with the board that `update.answerOn` names, and edits the others. It resolves to
   * the new post if it made one, and throws only if the answer itself fails.
   */
  answer(respond: Responder, action: Action, update: GameUpdate): Promise<BoardMessage | null>;
  /** Edits the boards after a change that no interaction is waiting on. It never throws. */
  edit(update: GameUpdate): Promise<void>;
  /** Edits a post that has just become the public board, if the game has changed since it was drawn. */
  editNewPost(update: GameUpdate, drawnVersion: number): Promise<void>;
}

interface BoardUpdaterOptions {
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly now: () => number;
  readonly localizerFor: (locale: string) => Localizer;
}

/** One of the messages that show a game. */
interface Board {
  readonly queueKey: string;
  message(update: GameUpdate): BoardMessage | null | undefined;
  draw(update: GameUpdate): Message;
}

export function createBoardUpdater({ webhook, log, now, localizerFor }: BoardUpdaterOptions): BoardUpdater {
  const queue = createWriteQueue();

  const publicBoard = (gameId: string): Board => ({
    queueKey: gameId,
    message: (update) => update.board,
    draw: ({ game }) => boardView(localizerFor(game.language), game),
  });

  const privateBoard = (gameId: string, userId: string, locale: string): Board => ({
    queueKey: `${gameId}:${userId}`,
    message: (update) => update.privateBoards[userId],
    draw: (update) =>
      privateBoardView(localizerFor(locale), update.game, {
        hiddenMove: update.hiddenMove(userId),
        ...(update.actorId === userId && { stale: update.stale, gaveUp: update.gaveUp }),
      }),
  });

  function boardToAnswerOn(
    { userId, locale, pressed }: Action,
    { game, board, answerOn }: GameUpdate,
  ): Board {
    if (answerOn === 'private board') return privateBoard(game.id, userId, locale);
    const isOldPost =
      answerOn === 'pressed board' && board?.messageId && board.messageId !== pressed?.messageId;
    return { ...publicBoard(game.id), ...(isOldPost && { queueKey: `${game.id}:${pressed?.messageId}` }) };
  }

  async function editBoards(update: GameUpdate, except?: Board): Promise<void> {
    const { id } = update.game;
    const privateBoards = Object.entries(update.changed ? update.privateBoards : {});
    const edits = [
      publicBoard(id),
      ...privateBoards.map(([userId, { locale }]) => privateBoard(id, userId, locale)),
    ]
      .filter(({ queueKey }) => queueKey !== except?.queueKey)
      .map((board) =>
        queue
          .enqueue(board.queueKey, update, (writes) => editIfBehind(board, writes))
          .catch((err) => log.warn({ err }, 'A board could not be updated. The game is not affected.')),
      );
    await Promise.all(edits);
  }

  async function editIfBehind(board: Board, writes: Writes): Promise<void> {
    const { newest } = writes;
    const message = board.message(newest);
    if (writes.drawnVersion >= newest.game.version || !isUsable(message, now())) return;
    await webhook.edit(message, board.draw(newest));
    writes.drawnVersion = newest.game.version;
  }

  async function updatePressed(respond: Responder, board: Board, update: GameUpdate): Promise<null> {
    const ahead = queue.lengthOf(board.queueKey);
    const defer = (): void =>
      void respond.deferUpdate().catch((err) => log.warn({ err }, 'A press could not be deferred.'));
    const timer = ahead > 0 ? setTimeout(defer, ahead > 1 ? 0 : LONGEST_WAIT_TO_ANSWER) : undefined;
    await queue.enqueue(board.queueKey, update, async (writes) => {
      clearTimeout(timer);
      const { newest } = writes;
      // When many presses were deferred, one write shows them all.
      if (respond.hasAnswered() && writes.drawnVersion >= newest.game.version) return respond.deferUpdate();
      await respond.update(board.draw(newest));
      writes.drawnVersion = newest.game.version;
    });
    return null;
  }

  function sendNew(respond: Responder, board: Board, update: GameUpdate): Promise<BoardMessage | null> {
    return queue.enqueue(board.queueKey, update, async () => {
      if (update.answerOn === 'new board')
        return respond.reply({ pings: update.pings, ...board.draw(update) });
      await respond.replyPrivately(board.draw(update));
      return null;
    });
  }

  return {
    async answer(respond, action, update) {
      const board = boardToAnswerOn(action, update);
      const send = action.pressed && update.answerOn !== 'new board' ? updatePressed : sendNew;
      const [post] = await Promise.all([send(respond, board, update), editBoards(update, board)]);
      return post;
    },
    edit: (update) => editBoards(update),
    editNewPost: (update, drawnVersion) =>
      queue.enqueue(update.game.id, update, (writes) => {
        writes.drawnVersion = drawnVersion;
        return editIfBehind(publicBoard(update.game.id), writes);
      }),
  };
}
