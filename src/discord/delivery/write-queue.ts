import type { GameUpdate } from '../../referee/actions/game-update.js';

/** What the writes to one message share, for as long as any is under way or waiting. */
export interface Writes {
  /** The newest state that any of them was given. Each draws this, so an old state never lands last. */
  newest: GameUpdate;
  /** The newest version that is known to have landed. */
  drawnVersion: number;
  count: number;
  last: Promise<unknown>;
}

export interface WriteQueue {
  /** Runs `write` once the message's earlier writes have ended, however they ended. */
  enqueue<T>(key: string, update: GameUpdate, write: (writes: Writes) => Promise<T>): Promise<T>;
  lengthOf(key: string): number;
}

/** Discord may apply two simultaneous writes in either order, so a message gets one at a time. */
export function createWriteQueue(): WriteQueue {
  const messages = new Map<string, Writes>();
  return {
    enqueue(key, update, write) {
      const writes = messages.get(key) ?? {
        newest: update,
        drawnVersion: 0,
        count: 0,
        last: Promise.resolve(),
      };
      messages.set(key, writes);
      if (update.game.version >= writes.newest.game.version) writes.newest = update;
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
