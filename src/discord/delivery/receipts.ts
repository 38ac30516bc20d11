// Receipts are all that comes back from Discord: who has been shown a round, and which tokens now work. A
// token works only once its interaction has been answered, so this is the one place that stores any.

import type { Logger } from '../../base/logger.js';
import { createTasks } from '../../base/tasks.js';
import { kindOf } from '../../referee/actions/kinds.js';
import { type Game, games } from '../../referee/documents/game.js';
import type { InteractionToken, SentMessage, SentReminder } from '../../referee/documents/messages.js';
import { outboxes } from '../../referee/documents/outbox.js';
import { commit, saveGame } from '../../referee/game/commit.js';
import { type Board, boardsOf, keyOfMessage, movedBoard, type ViewTools } from './boards.js';
import type { WhyGone } from './webhook.js';

/** A change reaches several boards at about the same time, and one commit can record them all. */
const SAVE_AFTER = 250;

/** None of these waits for its commit. If a crash loses one, its round is drawn again, or a ping waits for a press. */
export interface Receipts {
  edited(game: Game, board: Board): void;
  /** An interaction was answered with this board, or on it, so its token can now edit that message. */
  answered(game: Game, board: Board, result: { isShown: boolean }): void;
  /** A new message is to be the public board, though it does not show the game yet. */
  adopt(game: Game, post: SentMessage): void;
  reminded(game: Game, reminder: SentReminder): void;
  /** These users know how the game stood at this version, from a ping or from their own press. */
  told(game: Pick<Game, 'id' | 'version'>, userIds: readonly string[]): void;
  /** Discord reported a failure, which does not prove that the message is unchanged. */
  failed(game: Game, board: Board): void;
  /** Discord will accept no more edits of this message, and repeating them would count toward a ban. */
  gone(game: Game, message: SentMessage, why: WhyGone): void;
  /** Stores the token that sends the game's pings. Null means that Discord has refused the stored one. */
  canFollowUp(gameId: string, token: InteractionToken | null): void;
  /** Stores whether the bot may post in the game's channel without a token. */
  canUseChannel(gameId: string, botMayPost: boolean): void;
  /** Resolves when every receipt so far is saved. The clocks wait for this before they time anyone out. */
  flush(): Promise<void>;
}

/** One game's receipts that have yet to be saved. */
interface Unsaved {
  readonly changes: ((game: Game) => Game)[];
  /** The version that last landed on each board, by the board's key. */
  readonly landed: Map<string, number>;
}

interface ReceiptOptions extends ViewTools {
  readonly log: Logger;
  readonly markDirty: (game: Game, boards: readonly Board[]) => void;
  readonly forceEdit: (game: Game, board: Board) => void;
}

export function createReceipts(options: ReceiptOptions): Receipts {
  const { referee, log, markDirty, forceEdit } = options;
  const unsaved = new Map<string, Unsaved>();
  const saving = createTasks();
  let timer: NodeJS.Timeout | undefined;

  function add(gameId: string, change: (game: Game) => Game, landed?: [key: string, version: number]): void {
    const receipts: Unsaved = unsaved.get(gameId) ?? { changes: [], landed: new Map() };
    unsaved.set(gameId, receipts);
    receipts.changes.push(change);
    if (landed) receipts.landed.set(...landed);
    timer ??= setTimeout(flush, SAVE_AFTER);
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    for (const [gameId, receipts] of unsaved) {
      saving.add(
        save(gameId, receipts).catch((err) =>
          log.debug({ err }, 'What became of a board could not be saved.'),
        ),
      );
    }
    unsaved.clear();
    return saving.allSoFar();
  }

  function save(gameId: string, { changes, landed }: Unsaved): Promise<void> {
    return commit(referee, gameId, null, async (tx) => {
      const [before, outbox] = await Promise.all([tx.get(games, gameId), tx.get(outboxes, gameId)]);
      if (!before) return;
      let game = before;
      const replaced: Board[] = [];
      for (const change of changes) {
        const { board } = game;
        game = change(game);
        if (board?.messageId && game.board && game.board.messageId !== board.messageId)
          replaced.push(movedBoard(options, board));
      }
      // A newer token for a finished game's public board is not worth a write, unless there is news to send.
      const hasOtherMessages =
        replaced.length > 0 ||
        game.privateBoards !== before.privateBoards ||
        game.reminders !== before.reminders;
      if (game.endedAt === null || outbox || hasOtherMessages)
        saveGame(tx, before, game, { isInvisible: true });

      tx.afterCommit.push(() => {
        // This mends every crossing: a slow edit, a board that was not yet stored, and a second copy's commit.
        const isBehind = ({ key }: Board): boolean =>
          (unsaved.get(gameId)?.landed.get(key) ?? landed.get(key) ?? Infinity) < game.version;
        markDirty(game, boardsOf(options, game).filter(isBehind));
        for (const board of replaced) forceEdit(game, board);
        if (outbox && game.lastPass && game.lastPass.token !== before.lastPass?.token)
          referee.onOutbox(gameId);
      });
    });
  }

  function shown({ id, version }: Game, { key, shownTo }: Board): void {
    const showing = shownTo !== 'nobody' && {
      userId: shownTo === 'everyone' ? null : shownTo.userId,
      version,
      at: referee.now(),
    };
    add(id, (game) => (showing && game.endedAt === null ? kindOf(game).markShown(game, showing) : game), [
      key,
      version,
    ]);
  }

  return {
    edited: shown,
    answered(drawn, board, { isShown }) {
      // A board's `draw` holds its whole interaction, which must not stay in memory until the receipt is saved.
      const { message, shownTo } = board;
      add(drawn.id, (game) => withBoard(game, message, shownTo));
      if (isShown) shown(drawn, board);
    },
    adopt: ({ id }, post) => add(id, (game) => withBoard(game, post, 'everyone'), [keyOfMessage(post), -1]),
    reminded: ({ id, version }, reminder) =>
      add(id, (game) => ({ ...game, reminders: [...game.reminders, reminder] }), [
        keyOfMessage(reminder.message),
        version,
      ]),
    told({ id, version }, userIds) {
      const at = referee.now();
      for (const userId of userIds)
        add(id, (game) => (version >= game.version && kindOf(game).markTold?.(game, userId, at)) || game);
    },
    failed: ({ id, version }, { key }) => add(id, (game) => game, [key, version]),
    gone({ id }, message, why) {
      add(id, (game) => withoutMessage(game, message, why));
      void flush();
    },
    canFollowUp: (gameId, lastPass) => add(gameId, (game) => ({ ...game, lastPass })),
    canUseChannel: (gameId, botMayPost) =>
      add(gameId, (game) => (game.botMayPost === botMayPost ? game : { ...game, botMayPost })),
    flush,
  };
}

/** A game's newest post is its public board. */
function withBoard(game: Game, message: SentMessage, shownTo: Board['shownTo']): Game {
  if (shownTo === 'nobody') return game;
  if (shownTo === 'everyone') return isNewer(game.board, message) ? game : { ...game, board: message };
  const { userId, locale } = shownTo;
  const last = game.privateBoards[userId];
  const newest = last?.newer ?? last;
  const board = { ...message, locale, ...(isNewer(newest, message) && { newer: newest }) };
  return { ...game, privateBoards: { ...game.privateBoards, [userId]: board } };
}

/** Message ids rise with time. */
function isNewer(message: SentMessage | null | undefined, than: SentMessage): boolean {
  return BigInt(message?.messageId ?? 0) > BigInt(than.messageId ?? 0);
}

/** A public board whose token is refused is still there to link to, so it only has its token marked as expired. */
function withoutMessage(game: Game, { token, messageId }: SentMessage, why: WhyGone): Game {
  const isGone = (other: SentMessage): boolean =>
    other.messageId === messageId && (other.token === token || (why === 'deleted' && messageId !== null));
  const { board } = game;
  const privateBoards = Object.entries(game.privateBoards).flatMap(([userId, { locale, newer, ...last }]) => {
    const [first, second] = [last, newer].filter((kept) => kept && !isGone(kept));
    return first ? [[userId, { ...first, locale, newer: second }] as const] : [];
  });
  const without = {
    ...game,
    board: board && isGone(board) ? (why === 'deleted' ? null : { ...board, issuedAt: 0 }) : board,
    privateBoards: Object.fromEntries(privateBoards),
    reminders: game.reminders.filter(({ message }) => !isGone(message)),
  };
  const wasDismissed =
    why === 'deleted' &&
    Object.values(game.privateBoards).some((last) => isGone(last) || (last.newer && isGone(last.newer)));
  return (wasDismissed && kindOf(without).markDismissed?.(without)) || without;
}
