import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { storeHealth } from '../../src/host/health.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function watched() {
  const store = { events: new EventEmitter(), ping: vi.fn(async () => {}) };
  return { store, works: storeHealth(store, 20_000) };
}

test('a minute of eager health checks costs three pings', async () => {
  const { store, works } = watched();
  for (let second = 0; second < 60; second += 1) {
    expect(await Promise.all([works(), works()])).toEqual([true, true]);
    vi.advanceTimersByTime(1000);
  }

  expect(store.ping).toHaveBeenCalledTimes(3);
});

test('an outage shows at once, and the recovery within a second', async () => {
  const { store, works } = watched();
  await works();
  store.ping.mockRejectedValueOnce(new Error('gone'));
  store.events.emit('outage', new Error('gone'));

  expect(await works()).toBe(false);
  expect(await works()).toBe(false);
  vi.advanceTimersByTime(1000);
  expect(await works()).toBe(true);
});
