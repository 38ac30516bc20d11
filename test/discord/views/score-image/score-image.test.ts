import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';

const ANN = { curve: [1500, 1662], moves: { rock: 2, paper: 1 } };
const BEN = { curve: [], moves: { spock: 3 } };

const workers = [];
process.on('worker', (worker) => workers.push(worker));
const { drawScoreImage } = await import('../../../../src/discord/views/score-image/score-image.js');
await setImmediate();
const startedByImport = workers.length;

const stopWorkers = () => Promise.all(workers.splice(0).map((worker) => worker.terminate()));

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test('one thread starts on first use, and gives each asker their own image', async () => {
  expect(startedByImport).toBe(0);
  await stopWorkers();

  const [ann, ben, annAgain] = await Promise.all([ANN, BEN, ANN].map(drawScoreImage));

  expect(ann.toString('latin1', 1, 4)).toBe('PNG');
  expect([ann.equals(annAgain), ann.equals(ben)]).toEqual([true, false]);
  expect(workers).toHaveLength(1);
});

test('a thread that dies costs only the image it was drawing', async () => {
  await stopWorkers();
  const [lost, next] = [drawScoreImage(ANN), drawScoreImage(BEN)];
  const [worker] = await once(process, 'worker');
  void worker.terminate();

  await expect(lost).rejects.toThrow('stopped answering');
  expect(await next).toBeInstanceOf(Buffer);
});

test('a thread that dies while idle costs nothing', async () => {
  const before = await drawScoreImage(ANN);
  await stopWorkers();

  expect(before.equals(await drawScoreImage(ANN))).toBe(true);
});

test('a thread that never answers is replaced', async () => {
  await stopWorkers();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const stuck = drawScoreImage(ANN);
  await once(process, 'worker');
  vi.advanceTimersByTime(20_000);

  await expect(stuck).rejects.toThrow('stopped answering');
  expect(await drawScoreImage(BEN)).toBeInstanceOf(Buffer);
  expect(workers).toHaveLength(2);
});

test('a native binary that will not load rejects, and is tried again for the next image', async () => {
  await stopWorkers();
  vi.stubEnv('NAPI_RS_NATIVE_LIBRARY_PATH', './missing.node');
  await expect(drawScoreImage(ANN)).rejects.toThrow(/native binding/i);

  vi.unstubAllEnvs();
  expect(await drawScoreImage(ANN)).toBeInstanceOf(Buffer);
});

test('the 501st in line is turned away, and there is room again afterwards', async () => {
  await drawScoreImage(ANN);
  // Drawing 500 would take many seconds.
  const worker = workers.at(-1);
  const post = vi.spyOn(worker, 'postMessage').mockImplementation(() => {
    queueMicrotask(() => worker.emit('message', new Uint8Array(1)));
  });

  const images = await Promise.all(Array.from({ length: 502 }, () => drawScoreImage(ANN)));
  post.mockRestore();

  expect(images.map(Boolean)).toEqual([...Array(500).fill(true), false, false]);
  expect(await drawScoreImage(ANN)).toBeInstanceOf(Buffer);
});

test.each([
  ['dist', '../../../../dist/src/discord/views/score-image/score-image.js', []],
  ['source', '../../../../src/discord/views/score-image/score-image.ts', ['--import', 'tsx']],
])('a process that draws from %s gets the same image and ends by itself', async (_, path, flags) => {
  const script = `const { drawScoreImage } = await import(${JSON.stringify(new URL(path, import.meta.url))});
    process.stdout.write(await drawScoreImage(${JSON.stringify(ANN)}));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [...flags, '--input-type=module', '-e', script],
    {
      encoding: 'buffer',
      timeout: 15_000,
    },
  );

  expect(stdout.equals(await drawScoreImage(ANN))).toBe(true);
});
