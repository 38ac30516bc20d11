import type { Backend } from './backend.js';

/** Gathers the keys that are asked for in one tick into one read, which saves round trips to Redis. */
export function batchReads(read: Backend['read']): (key: string) => Promise<string | undefined> {
  let batch: { keys: string[]; texts: ReturnType<Backend['read']> } | undefined;

  function startBatch(): NonNullable<typeof batch> {
    const keys: string[] = [];
    // `nextTick` lets every promise callback that is ready run first, and add its keys.
    const texts = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      batch = undefined;
      return read(keys);
    });
    return { keys, texts };
  }

  return async (key) => {
    batch ??= startBatch();
    const position = batch.keys.push(key) - 1;
    return (await batch.texts)[position];
  };
}
