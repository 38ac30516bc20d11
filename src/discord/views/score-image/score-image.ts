import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { ScoreImageData } from './layout.js';

const MAX_WAITING = 500;
/** Far longer than any image takes, so that only a stuck thread meets it. */
const GIVE_UP_AFTER_MS = 20_000;

let worker: Worker | undefined;
let waiting = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * The score image as a PNG, or undefined when too many are waiting. Images are drawn one at a time on a
 * thread of their own, so that neither they nor the loading of the canvas hold up anyone's press.
 */
export async function drawScoreImage(data: ScoreImageData): Promise<Buffer | undefined> {
  if (waiting >= MAX_WAITING) return undefined;
  waiting++;
  const image = lastInLine.then(() => askWorker(data)).finally(() => waiting--);
  lastInLine = image.catch(() => undefined);
  return image;
}

/** After a fault only this image is lost, because the next one starts a new thread. */
async function askWorker(data: ScoreImageData): Promise<Buffer> {
  worker ??= startWorker();
  const asked = worker;
  const asking = new AbortController();
  const giveUp = (): void => asking.abort(new Error('The thread that draws score images stopped answering.'));
  // The worker is unreferenced, so this timer is what lets an awaited image finish before the process ends.
  const timer = setTimeout(giveUp, GIVE_UP_AFTER_MS);
  asked.once('exit', giveUp);
  try {
    asked.postMessage(data);
    const [png] = await once(asked, 'message', { signal: asking.signal });
    return Buffer.from(png);
  } catch (error) {
    worker = undefined;
    void asked.terminate();
    throw asking.signal.reason ?? error;
  } finally {
    clearTimeout(timer);
    asked.off('exit', giveUp);
  }
}

function startWorker(): Worker {
  const started = new Worker(entryPoint(), {
    // Flags meant for the main script, such as --input-type, can stop a worker from starting.
    execArgv: [],
    // The canvas would otherwise read every font on the host.
    env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: '1' },
  });
  const forget = (): void => {
    if (worker === started) worker = undefined;
  };
  started.on('error', forget).on('exit', forget).unref();
  return started;
}

/** A worker inherits neither tsx nor Vitest, so when run from source it registers tsx for itself. */
function entryPoint(): URL {
  if (!import.meta.url.endsWith('.ts')) return new URL('worker.js', import.meta.url);
  const tsx = new URL('index.mjs', pathToFileURL(createRequire(import.meta.url).resolve('tsx/esm/api')));
  const script = `import { register } from ${JSON.stringify(tsx)};
    register();
    await import(${JSON.stringify(new URL('worker.ts', import.meta.url))});`;
  return new URL(`data:text/javascript,${encodeURIComponent(script)}`);
}
