import type { GameUpdate } from '../../referee/game/transaction.js';

/** The writes to one message that are under way or waiting. */
export interface Writes {
  /** The newest state that any of them was given. Each draws this, so an old state never lands last. */
  newest: GameUpdate;
  /** The newest version that is known to have landed. */
  drawn: number;
  count: number;
  last: Promise<unknown>;
}

export interface WriteQueue {
  /** Runs `write` once the message's earlier writes have ended, however they ended. */
  enqueue<T>(key: string, report: GameUpdate, write: (writes: Writes) => Promise<T>): Promise<T>;
  lengthOf(key: string): number;
}

/**
 * Discord does not order two writes in flight, so a message gets one at a time. Every press on a board
 * reaches the same shard, so no lock between processes is needed.
 */
export function createWriteQueue(): WriteQueue {
  const messages = new Map<string, Writes>();
  return {
    enqueue(key, report, write) {
      const writes = messages.get(key) ?? { newest: report, drawn: 0, count: 0, last: Promise.resolve() };
      messages.set(key, writes);
      if (report.game.version >= writes.newest.game.version) writes.newest = report;
      writes.count += 1;

      const written = writes.last.then(() => write(writes));
      const release = (): void => {
        writes.count -= 1;
        if (writes.count === 0) messages.delete(key);
      };
      writes.last = written.then(release, release);
      return written;
    },
    lengthOf: (key) => messages.get(key)?.count ?? 0,
  };
}
