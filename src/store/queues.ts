import { StoreError } from './errors.js';

interface Waiter {
  resolve(): void;
  reject(error: Error): void;
}

/** Runs tasks that share a key one after another. A key's queue exists only while it has work. */
export function createQueues(): <R>(key: string, task: () => Promise<R>) => Promise<R> {
  const queues = new Map<string, Waiter[]>();

  return async (key, task) => {
    const waiters = queues.get(key) ?? [];
    if (queues.has(key)) await new Promise<void>((resolve, reject) => waiters.push({ resolve, reject }));
    else queues.set(key, waiters);

    try {
      return await task();
    } catch (error) {
      if (error instanceof StoreError) {
        // Otherwise each waiting task would time out in turn, long after Discord wanted its answer.
        for (const { reject } of waiters.splice(0)) reject(new StoreError(error.message, { cause: error }));
      }
      throw error;
    } finally {
      const next = waiters.shift();
      if (next) next.resolve();
      else queues.delete(key);
    }
  };
}
