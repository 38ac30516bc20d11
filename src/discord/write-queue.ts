import type { Report } from '../referee/table.js';

/** The writes to one message that are under way or waiting. */
export interface Canvas {
  /** The newest state that any of them was given. Each draws this, so an old state never lands last. */
  newest: Report;
  /** The newest version that is known to have landed. */
  drawn: number;
  writes: number;
  last: Promise<unknown>;
}

export interface WriteQueue {
  /** Runs `write` once the message's earlier writes have ended, however they ended. */
  enqueue<T>(key: string, report: Report, write: (canvas: Canvas) => Promise<T>): Promise<T>;
  lengthOf(key: string): number;
}

/**
 * Discord does not order two writes in flight, so a message gets one at a time. Every press on a board
 * reaches the same shard, so no lock between processes is needed.
 */
export function createWriteQueue(): WriteQueue {
  const canvases = new Map<string, Canvas>();
  return {
    enqueue(key, report, write) {
      const canvas = canvases.get(key) ?? { newest: report, drawn: 0, writes: 0, last: Promise.resolve() };
      canvases.set(key, canvas);
      if (report.game.version >= canvas.newest.game.version) canvas.newest = report;
      canvas.writes += 1;

      const written = canvas.last.then(() => write(canvas));
      const release = (): void => {
        canvas.writes -= 1;
        if (canvas.writes === 0) canvases.delete(key);
      };
      canvas.last = written.then(release, release);
      return written;
    },
    lengthOf: (key) => canvases.get(key)?.writes ?? 0,
  };
}
