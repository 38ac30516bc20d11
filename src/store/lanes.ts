import { StoreError } from './errors.js';

interface Waiter {
  resolve(): void;
  reject(error: Error): void;
}

/** Runs the tasks of one lane in turn. A lane exists only while it has work. */
export function createLanes(): <R>(lane: string, task: () => Promise<R>) => Promise<R> {
  const lanes = new Map<string, Waiter[]>();

  return async (lane, task) => {
    const busy = lanes.get(lane);
    const waiters = busy ?? [];
    if (busy) await new Promise<void>((resolve, reject) => waiters.push({ resolve, reject }));
    else lanes.set(lane, waiters);

    try {
      return await task();
    } catch (error) {
      if (error instanceof StoreError) {
        // Each would wait out the same fault in turn, long past the time to answer its press.
        for (const waiter of waiters.splice(0))
          waiter.reject(new StoreError(error.message, { cause: error }));
      }
      throw error;
    } finally {
      const next = waiters.shift();
      if (next) next.resolve();
      else lanes.delete(lane);
    }
  };
}
