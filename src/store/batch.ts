import type { Backend } from './backend.js';

export type ReadText = (key: string) => Promise<string | undefined>;

/** Reads in one call every key that is asked for before the process next has to wait, whoever asks. */
export function batchReads(read: Backend['read']): ReadText {
  let batch: { keys: string[]; texts: ReturnType<Backend['read']> } | undefined;

  function startBatch(): NonNullable<typeof batch> {
    const keys: string[] = [];
    // From within a promise's callback, `nextTick` comes after all the others that are ready.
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
