import { execFile } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterEach, expect, test, vi } from 'vitest';

const ANN = { curve: [1500, 1662], moves: { rock: 2, paper: 1 } };
const BEN = { curve: [], moves: { spock: 3 } };

const children = [];
subscribe('child_process', ({ process: child }) => children.push(child));
const { drawScoreImage } = await import('../../../../src/discord/views/score-image/score-image.js');
await setImmediate();
const startedByImport = children.length;

const killChildren = () =>
  Promise.all(children.splice(0).map((child) => child.kill('SIGKILL') && once(child, 'exit')));
const useFakeTimeouts = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test('one process starts on first use, and gives each asker their own image', async () => {
  expect(startedByImport).toBe(0);
  await killChildren();

  const [ann, ben, annAgain] = await Promise.all([ANN, BEN, ANN].map(drawScoreImage));

  expect(ann.toString('latin1', 1, 4)).toBe('PNG');
  expect([ann.equals(annAgain), ann.equals(ben)]).toEqual([true, false]);
  expect(children).toHaveLength(1);
});

test('the process ends half a minute after its last image, and the next image starts another', async () => {
  await killChildren();
  useFakeTimeouts();
  for (const image of [ANN, BEN]) {
    await drawScoreImage(image);
    vi.advanceTimersByTime(29_000);
  }
  expect(children.map(({ killed }) => killed)).toEqual([false]);

  vi.advanceTimersByTime(1000);
  const [next] = await Promise.all([drawScoreImage(ANN), once(children[0], 'exit')]);

  expect(next).toBeInstanceOf(Buffer);
  expect(children).toHaveLength(2);
});

test('a process that dies costs only the image it was drawing', async () => {
  await killChildren();
  const [lost, next] = [drawScoreImage(ANN), drawScoreImage(BEN)];
  await setImmediate();
  children[0].kill('SIGKILL');

  await expect(lost).rejects.toThrow('stopped answering');
  expect(await next).toBeInstanceOf(Buffer);
});

test('a process that dies while idle costs nothing', async () => {
  const before = await drawScoreImage(ANN);
  await killChildren();

  expect(before.equals(await drawScoreImage(ANN))).toBe(true);
});

test('a process that never answers is replaced', async () => {
  await killChildren();
  useFakeTimeouts();
  const stuck = drawScoreImage(ANN);
  await setImmediate();
  vi.advanceTimersByTime(20_000);

  await expect(stuck).rejects.toThrow('stopped answering');
  expect(await drawScoreImage(BEN)).toBeInstanceOf(Buffer);
  expect(children.map(({ killed }) => killed)).toEqual([true, false]);
});

test('a native binary that will not load rejects, and is tried again for the next image', async () => {
  await killChildren();
  vi.stubEnv('NAPI_RS_NATIVE_LIBRARY_PATH', './missing.node');
  await expect(drawScoreImage(ANN)).rejects.toThrow(/native binding/i);

  vi.unstubAllEnvs();
  expect(await drawScoreImage(ANN)).toBeInstanceOf(Buffer);
});

test('a host that runs under node --watch gets its image', async () => {
  await killChildren();
  vi.stubEnv('WATCH_REPORT_DEPENDENCIES', '1');

  expect(await drawScoreImage(ANN)).toBeInstanceOf(Buffer);
});

test('the 501st in line is turned away, and there is room again afterwards', async () => {
  await drawScoreImage(ANN);
  // Drawing 500 would take many seconds.
  const child = children.at(-1);
  const send = vi.spyOn(child, 'send').mockImplementation(() => {
    queueMicrotask(() => child.emit('message', { answer: Buffer.alloc(1) }));
  });

  const images = await Promise.all(Array.from({ length: 502 }, () => drawScoreImage(ANN)));
  send.mockRestore();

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
