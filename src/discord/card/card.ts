import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { CardData } from './picture.js';

const MAX_WAITING = 500;

let worker: Worker | undefined;
let waiting = 0;
let lastInLine: Promise<unknown> = Promise.resolve();

/**
 * The score card as a PNG, or undefined when too many are waiting. Cards are drawn one at a time on a
 * thread of their own, so that neither they nor the loading of the canvas hold up anyone's press.
 */
export async function drawCard(data: CardData): Promise<Buffer | undefined> {
  if (waiting >= MAX_WAITING) return undefined;
  waiting++;
  const card = lastInLine.then(() => askWorker(data));
  lastInLine = card.catch(() => undefined).then(() => waiting--);
  return card;
}

async function askWorker(data: CardData): Promise<Buffer> {
  worker ??= startWorker();
  worker.postMessage(data);
  const [png] = await once(worker, 'message');
  return Buffer.from(png);
}

function startWorker(): Worker {
  // Node 20 gives a worker none of its parent's loaders, so from source it must bring its own.
  const started = import.meta.url.endsWith('.ts')
    ? new Worker(
        `import('${import.meta.url.replace(/src\/discord.*/, 'node_modules/tsx/dist/esm/api/index.mjs')}').then((tsx) => { tsx.register(); return import(${JSON.stringify(new URL('worker.ts', import.meta.url))}); })`,
        { eval: true, execArgv: [] },
      )
    : new Worker(new URL('worker.js', import.meta.url), { execArgv: [] });
  started.on('error', () => {
    worker = undefined;
  });
  started.unref();
  return started;
}
