import { setTimeout as sleep } from 'node:timers/promises';

/** Short, so that outages outlast it; long enough that a willing player on a busy machine is in time. */
export const TURN_MS = 6000;
const PATIENCE_MS = 90_000;

/** Waits on progress rather than for a set time, so that a slow machine makes a run longer and not red. */
export async function until(what: string, condition: () => unknown): Promise<void> {
  const giveUpAt = performance.now() + PATIENCE_MS;
  while (!condition()) {
    if (performance.now() > giveUpAt) throw new Error(`Waited ${PATIENCE_MS / 1000} s in vain for ${what}.`);
    await sleep(20);
  }
}
