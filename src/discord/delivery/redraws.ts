import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../../base/logger.js';
import type { Tasks } from '../../base/tasks.js';
import { lookAt } from '../../referee/actions/boards.js';
import type { Referee } from '../../referee/game/referee.js';
import { isRefusal } from '../../referee/game/refusals.js';
import type { BoardUpdater } from './board-updater.js';

/** Asks for a busy game's public board to be drawn again, at most once in `interval` milliseconds. */
export type RedrawSoon = (gameId: string, interval: number) => void;

interface RedrawOptions {
  readonly referee: Referee;
  readonly boards: BoardUpdater;
  readonly background: Tasks;
  readonly log: Logger;
}

export function createRedraws({ referee, boards, background, log }: RedrawOptions): RedrawSoon {
  const waiting = new Set<string>();
  const resting = new Map<string, Promise<void>>();

  async function redraw(gameId: string, interval: number): Promise<void> {
    await resting.get(gameId);
    waiting.delete(gameId);
    resting.set(
      gameId,
      sleep(interval).then(() => void resting.delete(gameId)),
    );
    // The game is read again, since the state that asked for this may be out of date by now.
    const update = await lookAt(referee, gameId);
    if (!isRefusal(update)) await boards.edit(update);
  }

  return (gameId, interval) => {
    if (waiting.has(gameId)) return;
    waiting.add(gameId);
    background.add(
      redraw(gameId, interval).catch((err) => log.warn({ err }, 'A board could not be redrawn.')),
    );
  };
}
