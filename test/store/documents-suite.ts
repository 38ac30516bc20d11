import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { OperatorError } from '../../src/base/operator-error.js';
import { StoreError } from '../../src/store/errors.js';
import { openStore } from '../../src/store/open.js';
import { launch, ROOT } from '../support/process.js';
import { accounts, addPoint, claims, save } from './accounts.js';
import { failureOf, open, openRaw, openWrapped, record, writeRaw } from './fixtures.js';

export function documentsSuite(newUrl, { servesProcesses }) {
  test('a document outlives its store, which is new only once', async () => {
    const url = await newUrl();
    const first = await open(url);
    await save(first, { ann: { points: 3 } });
    await first.close();

    const second = await open(url);
    expect([first.isNew, second.isNew]).toEqual([true, false]);
    expect(await second.get(accounts, 'ann')).toEqual({ points: 3 });
    expect(await second.get(accounts, 'ben')).toBeUndefined();
    expect(await second.get(claims, 'ann')).toBeUndefined();
  });

  test.each([':colon', '::', ':base64:AAAA', "'); DROP TABLE documents; --", '*"\\\r\n', '✊ 石'])(
    'the text %j stays text, as an id and in a document',
    async (text) => {
      const store = await open(await newUrl());
      await save(store, { [text]: { points: 1, note: text } });
      await save(store, { [text]: { points: 2, note: text } });
      expect(await store.get(accounts, text)).toEqual({ points: 2, note: text });
      expect(await store.range('ranked', { limit: 9 })).toEqual([{ member: text, score: 2 }]);
    },
  );

  test('a transaction reads its own writes, and one that throws leaves none', async () => {
    const store = await open(await newUrl());
    const update = store.update('queue', async (transaction) => {
      await transaction.get(accounts, 'ann');
      transaction.put(accounts, 'ann', { points: 1 });
      throw await transaction.get(accounts, 'ann');
    });
    await expect(update).rejects.toEqual({ points: 1 });
    expect(await store.get(accounts, 'ann')).toBeUndefined();
  });

  test('a write of something unread, invalid or unscorable is refused', async () => {
    const store = await open(await newUrl());
    const blind = store.update('queue', async (transaction) =>
      transaction.put(accounts, 'ann', { points: 1 }),
    );
    await expect(blind).rejects.toThrow('must read v1:account:ann');
    await expect(save(store, { ann: { points: 'many' } })).rejects.toThrow('not valid at points');
    await expect(save(store, { ben: { points: 1 }, ann: { points: 0.5 } })).rejects.toThrow(
      'not a safe integer',
    );
    for (const id of ['a\0b', '\ud83d'])
      await expect(save(store, { [id]: { points: 1 } })).rejects.toThrow('cannot be stored');
    expect(await store.count('plain')).toBe(0);
  });

  test('a newer format is refused and left alone', async () => {
    const url = await newUrl();
    await writeRaw(url, 'format', '{"value":{"version":2}}');
    const error = await failureOf(openStore(url));
    expect(error).toBeInstanceOf(OperatorError);
    expect(error.message).toMatch(/format 2.*upgrade/);
    expect(await (await openRaw(url)).read(['format'])).toEqual(['{"value":{"version":2}}']);
  });

  test('a transaction reads each document once, and reading alone makes no commit', async () => {
    const [read, commit] = [vi.fn(), vi.fn()];
    const store = await openWrapped(await newUrl(), (backend) => ({
      read: read.mockImplementation(backend.read),
      commit,
    }));
    await store.update('queue', async (transaction) => {
      await Promise.all(['ann', 'ben', 'ann'].map((id) => transaction.get(accounts, id)));
      await transaction.get(accounts, 'ben');
    });
    expect(read.mock.calls).toEqual([[['v1:account:ann']], [['v1:account:ben']]]);
    expect(commit).not.toHaveBeenCalled();
  });

  test.each([
    ['changed', { points: 1 }, { points: 2 }],
    ['created', undefined, { points: 2 }],
    ['deleted', { points: 1 }, undefined],
  ])('a change runs again if a document that it only read is %s', async (_, before, after) => {
    const store = await open(await newUrl());
    await save(store, { ann: before });
    const conflicts = record(store, 'conflict');
    const seen = [];
    await store.update('queue', async (transaction) => {
      seen.push(await transaction.get(accounts, 'ann'));
      await transaction.get(accounts, 'ben');
      if (seen.length === 1) await save(store, { ann: after });
      transaction.put(accounts, 'ben', { points: seen.length });
    });
    expect(seen).toEqual([before, after]);
    expect(conflicts).toHaveLength(1);
    expect(await store.get(accounts, 'ben')).toEqual({ points: 2 });
  });

  test('commits of one tick succeed or conflict each alone', async () => {
    const backend = await openRaw(await newUrl());
    const create = (key, text) =>
      backend.commit({
        expected: new Map([[key, undefined]]),
        writes: new Map([[key, text]]),
        removed: [],
        added: [],
      });
    expect(await Promise.all([create('a', '1'), create('a', '2'), create('b', '3')])).toEqual([
      true,
      false,
      true,
    ]);
    expect(await backend.read(['a', 'b'])).toEqual(['1', '3']);
  });

  test('rivals in different queues each count once', async () => {
    const store = await open(await newUrl());
    const totals = await Promise.all(
      Array.from({ length: 20 }, (_, queueKey) => addPoint(store, 'ann', `${queueKey}`)),
    );
    expect(totals.sort((a, b) => a - b)).toEqual(Array.from({ length: 20 }, (_, number) => number + 1));
  });

  test('a queue keeps its order and has no conflicts, on a slow store and past a change that throws', async () => {
    const store = await openWrapped(await newUrl(), ({ commit }) => ({
      commit: (changes) => sleep(10).then(() => commit(changes)),
    }));
    const conflicts = record(store, 'conflict');
    const slip = () => store.update('ann', () => Promise.reject('slip')).catch((error) => error);
    const results = await Promise.all([
      addPoint(store, 'ann'),
      slip(),
      addPoint(store, 'ann'),
      addPoint(store, 'ann'),
    ]);
    expect(results).toEqual([1, 'slip', 2, 3]);
    expect(conflicts).toEqual([]);
  });

  test('whoever made an update goes on before the next in its queue is committed', async () => {
    const store = await open(await newUrl());
    const seen = async () => {
      await addPoint(store, 'ann');
      for (let step = 0; step < 500; step++) await null;
      return announced.length;
    };
    const announced = record(store, 'indexed');
    expect(await Promise.all([seen(), seen(), seen()])).toEqual([1, 2, 3]);
  });

  test('a failed read is not taken for no record', async () => {
    const read = vi.fn().mockRejectedValueOnce(new Error('disk on fire'));
    const store = await openWrapped(await newUrl(), (backend) => ({
      read: read.mockImplementation(backend.read),
    }));
    const outages = record(store, 'outage');
    const error = await failureOf(addPoint(store, 'ann'));
    expect(error).toMatchObject({ name: 'StoreError', mayHaveCommitted: false });
    expect(outages).toEqual([error]);
    expect(await addPoint(store, 'ann')).toBe(1);
  });

  test('those who wait behind a failed commit fail with it, as not committed', async () => {
    const commit = vi.fn().mockRejectedValueOnce(new StoreError('no answer', { mayHaveCommitted: true }));
    const store = await openWrapped(await newUrl(), (backend) => ({
      commit: commit.mockImplementation(backend.commit),
    }));
    const errors = await Promise.all([1, 2, 3].map(() => failureOf(addPoint(store, 'ann'))));
    expect(errors.map((error) => error.mayHaveCommitted)).toEqual([true, false, false]);
    expect(commit).toHaveBeenCalledOnce();
    expect(await addPoint(store, 'ann')).toBe(1);
  });

  test('closing finishes a commit under way, and later calls fail', async () => {
    const url = await newUrl();
    const backend = await openRaw(url);
    const commit = backend.commit({
      expected: new Map(),
      writes: new Map([['a', '1']]),
      removed: [],
      added: [],
    });
    await sleep(0);
    await backend.close();
    expect(await commit).toBe(true);
    await expect(backend.read(['a'])).rejects.toThrow(StoreError);
  });

  if (!servesProcesses) return;

  test('two processes that race for 500 claims win 500 between them', async () => {
    const url = await newUrl();
    const script = fileURLToPath(new URL('racer.ts', import.meta.url));
    const racers = ['ann', 'ben'].map((name) =>
      launch(process.execPath, ['--import', 'tsx', script, url, name, '500'], { cwd: ROOT }),
    );
    await Promise.all(racers.map((racer) => racer.printed(/ready/)));
    for (const { child } of racers) child.stdin.end();
    const [ann, ben] = await Promise.all(
      racers.map(async (racer) => Number((await racer.printed(/won (\d+)/))[1])),
    );
    await Promise.all(racers.map((racer) => racer.ended));

    expect(ann + ben).toBe(500);
    const ladder = await (await open(url)).range('ranked', { limit: 9 });
    expect(ladder.map(({ score }) => score)).toEqual([100, 100, 100, 100, 100]);
  });
}
