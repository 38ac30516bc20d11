import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { accounts, addPoint } from '../store/accounts.js';
import { failureOf, open, record, stall } from '../store/fixtures.js';
import { newProxy } from '../support/proxy.js';
import { command, newRedis } from './servers.js';

const NOT_COMMITTED = { name: 'StoreError', mayHaveCommitted: false };
const MAYBE_COMMITTED = { name: 'StoreError', mayHaveCommitted: true };

async function storeWithAnn(url) {
  const store = await open(url);
  await addPoint(store, 'ann');
  return store;
}

test('calls fail while the server is down, and work again once it is back', async () => {
  const redis = await newRedis();
  const store = await storeWithAnn(redis.url);
  const outages = record(store, 'outage');
  await redis.kill();
  await vi.waitFor(() => expect(outages).toHaveLength(1));

  const calls = [addPoint(store, 'ann'), store.get(accounts, 'ann'), store.count('plain'), store.ping()];
  for (const error of await Promise.all(calls.map(failureOf))) expect(error).toMatchObject(NOT_COMMITTED);
  expect(outages).toHaveLength(5);

  await redis.restart();
  expect(await addPoint(store, 'ann')).toBe(2);
});

test('a commit to a frozen server may have landed; later ones are not even sent', async () => {
  const redis = await newRedis();
  const store = await storeWithAnn(redis.url);
  const change = vi.fn(async (transaction) => {
    await transaction.get(accounts, 'ann');
    transaction.put(accounts, 'ann', { points: 2 });
    redis.freeze();
  });
  const [first, waiting] = await Promise.all(
    [store.update('ann', change), addPoint(store, 'ann')].map(failureOf),
  );
  expect([first, waiting]).toMatchObject([MAYBE_COMMITTED, NOT_COMMITTED]);

  const later = await Promise.all(
    Array.from({ length: 500 }, (_, id) => failureOf(addPoint(store, `p${id}`))),
  );
  expect(later).toMatchObject(later.map(() => NOT_COMMITTED));
  redis.thaw();

  await vi.waitFor(async () => expect(await store.get(accounts, 'ann')).toEqual({ points: 2 }));
  expect(change).toHaveBeenCalledOnce();
  expect(await store.count('plain')).toBe(1);
  const [, reads] = /cmdstat_mget:calls=(\d+)/.exec(await command(redis, 'INFO', 'commandstats'));
  expect(Number(reads)).toBeLessThan(50);
});

test('a commit whose answer is lost counts once', async () => {
  const proxy = await newProxy(await newRedis());
  const store = await storeWithAnn(proxy.url);
  proxy.loseNextAnswerTo('EVAL');
  await expect(addPoint(store, 'ann')).rejects.toMatchObject(MAYBE_COMMITTED);
  expect(await store.get(accounts, 'ann')).toEqual({ points: 2 });
});

test('a read whose answer is lost is not taken for no record', async () => {
  const proxy = await newProxy(await newRedis());
  const store = await storeWithAnn(proxy.url);
  proxy.loseNextAnswerTo('MGET');
  await expect(addPoint(store, 'ann')).rejects.toMatchObject(NOT_COMMITTED);
  expect(await addPoint(store, 'ann')).toBe(2);
});

test('a stall of our own is no time-out', async () => {
  const store = await storeWithAnn((await newRedis()).url);
  const update = addPoint(store, 'ann');
  stall(1500);
  expect(await update).toBe(2);
});

test.each([
  ['full', () => ['CONFIG', 'SET', 'maxmemory', '1'], ['CONFIG', 'SET', 'maxmemory', '0']],
  ['read-only', (primary) => ['REPLICAOF', '127.0.0.1', String(primary.port)], ['REPLICAOF', 'NO', 'ONE']],
])('a server that is %s fails pings and commits, for certain', async (_, harm, mend) => {
  const [redis, primary] = [await newRedis(), await newRedis()];
  const store = await storeWithAnn(redis.url);
  primary.freeze();
  await command(redis, ...harm(primary));
  await expect(store.ping()).rejects.toMatchObject(NOT_COMMITTED);
  await expect(addPoint(store, 'ann')).rejects.toMatchObject(NOT_COMMITTED);

  await command(redis, ...mend);
  await store.ping();
  expect(await addPoint(store, 'ann')).toBe(2);
});

test('an index key of the wrong type fails a commit before its first write', async () => {
  const redis = await newRedis();
  const store = await storeWithAnn(redis.url);
  await command(redis, 'SET', 'rps-bot::index:plain', 'oops');
  await expect(addPoint(store, 'ann')).rejects.toMatchObject(NOT_COMMITTED);
  expect(await store.get(accounts, 'ann')).toEqual({ points: 1 });
});

test('an idle store sends nothing', async () => {
  const redis = await newRedis();
  await storeWithAnn(redis.url);
  await command(redis, 'CONFIG', 'RESETSTAT');
  await sleep(3000);
  expect((await command(redis, 'INFO', 'commandstats')).match(/cmdstat_[a-z]+/g)).toEqual(['cmdstat_config']);
});
