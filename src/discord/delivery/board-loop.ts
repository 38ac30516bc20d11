// A board is drawn from the stored game, so an edit that is lost, late or repeated does no harm. Discord may
// apply two simultaneous edits in either order, so each message has one loop, which sends one at a time.

import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Logger } from '../../base/logger.js';
import type { Tasks } from '../../base/tasks.js';
import { SECOND } from '../../base/time.js';
import type { Game } from '../../referee/documents/game.js';
import { isUsable } from '../../referee/documents/messages.js';
import type { Board } from './boards.js';
import type { Receipts } from './receipts.js';
import type { Responder } from './responder.js';
import { type Webhook, whyGone } from './webhook.js';

/** How long a press waits for its turn in the loop, before it is deferred and drawn later. */
const LONGEST_WAIT_TO_ANSWER = 600;
/** An edit that takes longer may hang for a minute, so the loop goes on without it. */
const LONGEST_WAIT_FOR_AN_EDIT = 2 * SECOND;

export interface BoardLoops {
  /** Has these boards edited to show `game`, or a newer state if one is committed before their turn. */
  markDirty(game: Game, boards: readonly Board[]): void;
  /** Has a board edited whatever it was last sent, because it is now to be drawn in another way. */
  forceEdit(game: Game, board: Board): void;
  /** Answers a press by drawing the pressed board, in place of an edit. It throws if the answer fails. */
  answerPress(game: Game, pressed: Board, respond: Responder): Promise<void>;
  /** True if a press has joined this board's running loop, so that a fresh token is on its way. */
  hasPress(key: string): boolean;
  /** Spares a board the edit to this version, because a new message is taking its place. */
  skipEdit(game: Game, key: string): void;
}

/** A loop exists only while its message has something to be sent. */
interface Loop {
  /** The newest committed state. The board is dirty while `sentVersion` is behind it. */
  game: Game;
  sentVersion: number;
  /** Undefined for a message that only a press can edit. */
  board: Board | undefined;
  readonly presses: (() => Promise<void>)[];
  mustEdit: boolean;
  isSending: boolean;
  hasPress: boolean;
}

interface BoardLoopOptions {
  readonly webhook: Webhook;
  /** Tells the referee what became of each send. One that lands after a newer state marks its board dirty again. */
  readonly receipts: Receipts;
  readonly background: Tasks;
  readonly log: Logger;
  readonly now: () => number;
}

export function createBoardLoops({ webhook, receipts, background, log, now }: BoardLoopOptions): BoardLoops {
  const loops = new Map<string, Loop>();

  function loopOf(board: Board, game: Game): Loop {
    const running = loops.get(board.key);
    const loop = running ?? {
      game,
      sentVersion: -1,
      board: undefined,
      presses: [],
      mustEdit: false,
      isSending: false,
      hasPress: false,
    };
    if (game.version >= loop.game.version) loop.game = game;
    if (!running) background.add(run(board.key, loop));
    return loop;
  }

  async function run(key: string, loop: Loop): Promise<void> {
    loops.set(key, loop);
    // The handler whose commit started this loop goes first, so that its answer can be the first send.
    await yieldToEventLoop();
    loop.isSending = true;
    while (loop.presses.length > 0 || loop.mustEdit || (loop.board && loop.sentVersion < loop.game.version)) {
      const sending = loop.presses.shift()?.() ?? edit(loop);
      background.add(sending);
      await waitAtMost(sending, LONGEST_WAIT_FOR_AN_EDIT);
    }
    loops.delete(key);
  }

  async function edit(loop: Loop): Promise<void> {
    const { game, board } = loop;
    loop.sentVersion = game.version;
    loop.mustEdit = false;
    if (!board || !isUsable(board.message, now())) return;
    try {
      const drawing = board.draw(game);
      await (drawing ? webhook.edit(board.message, drawing) : webhook.delete(board.message));
      if (drawing) receipts.edited(game, board);
      else receipts.gone(game, board.message, 'deleted');
    } catch (err) {
      const why = whyGone(err);
      if (why) return receipts.gone(game, board.message, why);
      receipts.failed(game, board);
      log.warn({ err }, 'A board could not be updated. The game is not affected.');
    }
  }

  async function answer(loop: Loop, pressed: Board, respond: Responder): Promise<void> {
    const { game, sentVersion } = loop;
    loop.sentVersion = game.version;
    try {
      // When many presses were deferred, one edit shows them all.
      const drawing = respond.hasAnswered() && sentVersion >= game.version ? undefined : pressed.draw(game);
      await (drawing ? respond.update(drawing) : respond.deferUpdate());
      receipts.answered(game, pressed, { isShown: Boolean(drawing) && !respond.wasRefusedAsDuplicate() });
      // The answer that Discord had already may show an older state, so the board stays dirty.
      if (respond.wasRefusedAsDuplicate()) Object.assign(loop, { sentVersion, board: loop.board ?? pressed });
    } catch (error) {
      // The board stays dirty, so it is edited with its earlier token.
      loop.sentVersion = Math.min(loop.sentVersion, sentVersion);
      receipts.failed(game, pressed);
      throw error;
    }
  }

  return {
    markDirty(game, boards) {
      for (const board of boards) loopOf(board, game).board = board;
    },

    forceEdit: (game, board) => void Object.assign(loopOf(board, game), { board, mustEdit: true }),

    answerPress(game, pressed, respond) {
      const loop = loopOf(pressed, game);
      const defer = (): void =>
        void respond.deferUpdate().catch((err) => log.warn({ err }, 'A press could not be deferred.'));
      const mustWait = loop.isSending || loop.presses.length > 0;
      loop.hasPress = true;
      const timer = mustWait ? setTimeout(defer, LONGEST_WAIT_TO_ANSWER) : undefined;
      return new Promise((resolve, reject) => {
        loop.presses.push(() => {
          clearTimeout(timer);
          return answer(loop, pressed, respond).then(resolve, reject);
        });
      });
    },

    hasPress: (key) => loops.get(key)?.hasPress ?? false,

    skipEdit({ version }, key) {
      const loop = loops.get(key);
      if (loop) loop.sentVersion = Math.max(loop.sentVersion, version);
    },
  };
}

function waitAtMost(work: Promise<void>, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    void work.then(() => resolve(clearTimeout(timer)));
  });
}
