import { randomUUID } from 'node:crypto';
import { createWriteStream, rmSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';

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
  // Only its owner may read it: it holds the hidden moves of live matches.
  const stream = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
  for (const signal of signals) process.once(signal, removePartialAndExit);
  try {
    await pipeline(chunks, stream);
    await rename(partial, path);
  } catch (error) {
    if (!stream.closed) await new Promise<void>((resolve) => stream.once('close', resolve));
    await rm(partial, { force: true });
    throw error;
  } finally {
    for (const signal of signals) process.off(signal, removePartialAndExit);
  }
}
