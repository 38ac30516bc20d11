import type { Store } from '../store/types.js';

const RECHECK_MS = 1000;

/**
 * Whether the store works. A hosted Redis bills by the command, so however often a health checker
 * asks, a good answer stands for `trustMs`, or until the store reports an outage.
 */
export function storeHealth(store: Pick<Store, 'ping' | 'events'>, trustMs: number): () => Promise<boolean> {
  let answer = Promise.resolve(false);
  let staleAt = 0;
  let trusted = false;
  store.events.on('outage', () => {
    if (trusted) staleAt = 0;
    trusted = false;
  });

  async function ping(): Promise<boolean> {
    trusted = false;
    staleAt = Number.POSITIVE_INFINITY;
    trusted = await store.ping().then(
      () => true,
      () => false,
    );
    staleAt = performance.now() + (trusted ? trustMs : RECHECK_MS);
    return trusted;
  }

  return () => {
    if (performance.now() >= staleAt) answer = ping();
    return answer;
  };
}
