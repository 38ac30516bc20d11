import { SECOND } from '../../base/time.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';

/** A write that takes longer may hang for a minute, so the next one goes ahead without it. */
const LONGEST_WAIT_FOR_A_WRITE = 2 * SECOND;

/** What the writes to one message share, for as long as any is under way or waiting. */
export interface Writes {
  /** The newest state that any of them was given. Each draws this, so an old state never lands last. */
  newest: GameUpdate;
  /** The newest version that is known to have landed. */
  drawnVersion: number;
  /** The newest version that any of them has started to send. */
  sentVersion: number;
  /** A token that Discord has refused for this message. */
  deadToken?: string;
  count: number;
  /** Resolves when the next write may start. */
  turn: Promise<unknown>;
}

export interface WriteQueue {
  /** Runs `write` once the message's earlier writes have ended, or have taken too long. */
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
        sentVersion: 0,
        count: 0,
        turn: Promise.resolve(),
      };
      messages.set(key, writes);
      if (update.game.version >= writes.newest.game.version) writes.newest = update;
      writes.count += 1;

      const ownTurn = writes.turn;
      let passTurn: (value?: unknown) => void;
      writes.turn = new Promise((resolve) => {
        passTurn = resolve;
      });
      return ownTurn.then(async () => {
        const timer = setTimeout(passTurn, LONGEST_WAIT_FOR_A_WRITE);
        try {
          return await write(writes);
        } finally {
          clearTimeout(timer);
          passTurn();
          writes.count -= 1;
          if (writes.count === 0) messages.delete(key);
        }
      });
    },
    lengthOf: (key) => messages.get(key)?.count ?? 0,
  };
}
