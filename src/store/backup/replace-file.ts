import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Writes beside `path` and renames, so that the name holds the old file or the whole new one. `signals` end it tidily. */
export async function replaceFile(
  path: string,
  chunks: AsyncIterable<string>,
  signals: readonly NodeJS.Signals[],
): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.partial`;
  function removePartialAndExit(signal: NodeJS.Signals): void {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  }

  await mkdir(dirname(path), { recursive: true });
  for (const signal of signals) process.once(signal, removePartialAndExit);
  try {
    // Only its owner may read it: it holds the hidden moves of live matches.
    await writeFile(partial, chunks, { flag: 'wx', mode: 0o600, flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  } finally {
    for (const signal of signals) process.off(signal, removePartialAndExit);
  }
}
