import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { games } from '../../../src/referee/documents/game.js';
import { CLOCKS, clockEntry } from '../../../src/referee/documents/indexes.js';
import { dailyCaps } from '../../../src/referee/documents/limits.js';
import { runAlarm } from '../../../src/referee/upkeep/alarms.js';
import { startSweeper } from '../../../src/referee/upkeep/sweeper.js';
import { keyOf } from '../../../src/store/documents.js';
import { openBackend } from '../../../src/store/open.js';
import { createStore } from '../../../src/store/store.js';
import { PATIENCE } from '../../discord/gateway/setup.js';

const OTHER_SHARD = '1';
const ids = (count, suffix = '') => Array.from({ length: count }, (_, index) => `${index}${suffix}`);

async function setUp() {
  const backend = await openBackend('sqlite://:memory:');
  const store = createStore(backend);
  onTestFinished(store.close);
  const referee = { store, now: () => Date.now(), steadySince: () => 0 };
  const [reads, onFault] = [vi.spyOn(store, 'range'), vi.fn()];
  const runs = vi.fn((alarm) => runAlarm(referee, alarm));
  const plant = (added, writes = []) =>
    backend.commit({ expected: new Map(), writes: new Map(writes), removed: [], added });
  return {
    store,
    reads,
    runs,
    onFault,
    plant,
    expiring: (names, expiresAt) =>
      store.update('', (transaction) =>
        Promise.all(
          names.map(async (id) => {
            await transaction.get(dailyCaps, id);
            transaction.put(dailyCaps, id, { rated: 1, expiresAt });
          }),
        ),
      ),
    start() {
      const sweeper = startSweeper({
        referee,
        owns: (shardKey) => shardKey !== OTHER_SHARD,
        run: runs,
        onFault,
      });
      onTestFinished(sweeper.stop);
      return sweeper;
    },
  };
}

function fakeTimers() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Lets faked time pass. A sweep takes real ticks, so each second is given one. */
async function pass(milliseconds) {
  for (let time = 0; time < milliseconds; time += SECOND) await vi.advanceTimersByTimeAsync(SECOND);
}

test('thousands of alarms on one score run once each, and other shards’ among them are passed over', async () => {
  const { store, runs, expiring, plant, start } = await setUp();
  await expiring(ids(2000), 5);
  await plant(ids(2000, 'x').map((id) => clockEntry({ collection: dailyCaps.name, id }, 5, OTHER_SHARD)));

  await start().sweep();

  expect(runs.mock.calls.map(([{ id }]) => id).sort()).toEqual(ids(2000).sort());
  expect(await store.count(CLOCKS)).toBe(2000);
});

test('the backlog of a process that is down takes few reads to pass', async () => {
  const { reads, runs, expiring, plant, start } = await setUp();
  await plant(ids(10_000).map((id) => clockEntry({ collection: games.name, id }, Number(id), OTHER_SHARD)));
  await expiring(['ours'], 20_000);

  start();
  await vi.waitUntil(() => runs.mock.calls.length > 0, PATIENCE);

  expect(reads.mock.calls.length).toBeLessThan(20);
});

test('a damaged document is reported, and holds up nobody', async () => {
  const { store, onFault, expiring, plant, start } = await setUp();
  await expiring(ids(100), 5);
  await plant([], [[keyOf(dailyCaps, '0'), '{']]);
  const onDamage = vi.fn();
  store.events.on('damage', onDamage);

  await start().sweep();

  expect(await store.count(CLOCKS)).toBe(0);
  expect(onDamage.mock.calls).toEqual([[{ key: keyOf(dailyCaps, '0'), reason: 'is not JSON' }]]);
  expect(onFault).not.toHaveBeenCalled();
});

test('alarms whose documents were evicted run once, and are dropped', async () => {
  const { store, runs, plant, start } = await setUp();
  await plant(ids(100).map((id) => clockEntry({ collection: games.name, id }, 5, '0', SECOND)));

  await start().sweep();

  expect(runs).toHaveBeenCalledTimes(100);
  expect(await store.count(CLOCKS)).toBe(0);
});

test('alarms that meet a fault run once a minute, not in a loop', async () => {
  const { reads, runs, plant, start } = await setUp();
  runs.mockRejectedValue(new Error('a fault'));
  await plant(ids(100).map((id) => clockEntry({ collection: games.name, id }, 5, '0', SECOND)));
  fakeTimers();
  const sweeper = start();
  await sweeper.sweep();
  reads.mockClear();

  await pass(20 * SECOND);
  expect(reads).not.toHaveBeenCalled();
  expect(runs).toHaveBeenCalledTimes(100);

  await pass(MINUTE);
  await sweeper.sweep();
  expect(runs).toHaveBeenCalledTimes(200);
});

test('an idle sweeper reads twice a minute, and wakes for an alarm that is set meanwhile', async () => {
  const { reads, runs, expiring, start } = await setUp();
  fakeTimers();
  await start().sweep();
  reads.mockClear();

  await pass(5 * MINUTE);
  expect(reads).toHaveBeenCalledTimes(10);

  await expiring(['soon'], Date.now() + 3 * SECOND);
  await pass(2 * SECOND);
  expect(runs).not.toHaveBeenCalled();
  await pass(SECOND);
  expect(runs).toHaveBeenCalledOnce();
});

test('a store that is away is tried once a second, and reported once', async () => {
  const { reads, onFault, start } = await setUp();
  fakeTimers();
  reads.mockRejectedValue(new Error('away'));

  start();
  await pass(10 * SECOND);

  expect(reads).toHaveBeenCalledTimes(11);
  expect(onFault).toHaveBeenCalledOnce();
});

test('a stop waits for the alarms that are running, and runs no more', async () => {
  const { runs, expiring, start } = await setUp();
  await expiring(ids(200), 5);
  const begun = new Promise((resolve) => runs.mockImplementation(() => sleep(10, resolve())));
  const sweeper = start();
  await begun;

  await sweeper.stop();

  expect(runs.mock.settledResults.every(({ type }) => type === 'fulfilled')).toBe(true);
  expect(runs.mock.calls.length).toBeLessThan(200);
});
