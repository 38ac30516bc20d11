import type { Logger } from '../../base/logger.js';
import { createTasks } from '../../base/tasks.js';
import { forgetBoard, saveShowings } from '../../referee/actions/boards.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { BoardMessage } from '../../referee/documents/game-fields.js';
import type { Referee } from '../../referee/game/referee.js';
import type { Showing } from '../../referee/game/shown.js';
import type { WhyGone } from './webhook.js';

/** A change reaches several boards at about the same time, and one commit can record them all. */
const SAVE_AFTER = 250;

/** Tells the referee what became of each write to a board, without holding up the next one. */
export interface Receipts {
  /** Discord accepted a board that shows `update`: the public one, or this user's private one. */
  shown(update: GameUpdate, userId: string | null): void;
  /** Discord will accept no more edits of this board, and repeating them would count toward a ban. */
  gone(gameId: string, board: BoardMessage, why: WhyGone): void;
  /** Resolves when every receipt so far is saved. The clocks wait for this before they time anyone out. */
  flush(): Promise<void>;
}

export function createReceipts(referee: Referee, log: Logger): Receipts {
  const unsaved = new Map<string, Showing[]>();
  const saving = createTasks();
  let timer: NodeJS.Timeout | undefined;

  // A receipt that is lost harms nobody: its round counts as not shown, and is drawn again.
  const save = (commit: Promise<void>): void =>
    saving.add(commit.catch((err) => log.debug({ err }, 'What became of a board could not be saved.')));

  function saveAll(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const [gameId, showings] of unsaved) save(saveShowings(referee, gameId, showings));
    unsaved.clear();
  }

  return {
    shown({ game, isNewTo }, userId) {
      if (game.endedAt !== null) unsaved.delete(game.id);
      if (game.endedAt !== null || !isNewTo(userId)) return;
      unsaved.set(game.id, [
        ...(unsaved.get(game.id) ?? []),
        { userId, version: game.version, at: referee.now() },
      ]);
      timer ??= setTimeout(saveAll, SAVE_AFTER);
    },
    gone: (gameId, board, why) => save(forgetBoard(referee, gameId, board, why)),
    flush() {
      saveAll();
      return saving.allSoFar();
    },
  };
}
