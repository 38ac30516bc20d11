import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../rules/time.js';
import type { Store } from '../store/types.js';

const PULSE = SECOND / 2;
/** A pulse this late means that the process was not running: a sleeping laptop, a frozen container. */
const MISSED_PULSE = 2 * SECOND;
const PROBE_INTERVAL = SECOND;
/** How long word from Discord vouches for the network. */
const RECENTLY = 3 * SECOND;

/** Knows how long players have been served without a break, so that nobody loses on time because of us. */
export interface Uptime {
  steadySince(shardId: number): number;
  isConnected(shardId: number): boolean;
  shardUp(shardId: number): void;
  shardDown(shardId: number): void;
  heardFromDiscord(): void;
  /** A dead connection looks open until a heartbeat is missed, which takes a minute, so ask before a time-out. */
  checkNetwork(): Promise<void>;
  stop(): void;
}

interface Watch {
  /** When it last came back; Infinity while it is away. */
  since: number;
  fail(): void;
}

export function trackUptime(store: Store, now: () => number, reachDiscord: () => Promise<void>): Uptime {
  const stopping = new AbortController();
  const storeWatch = watch(() => store.ping(), now, stopping.signal);
  const network = watch(reachDiscord, now, stopping.signal);
  const shardsUpSince = new Map<number, number>();
  let awakeSince = now();
  let lastPulse = Date.now();
  let lastHeard = Date.now();
  let checking = Promise.resolve();

  function pulse(): void {
    if (Date.now() - lastPulse > MISSED_PULSE) awakeSince = now();
    lastPulse = Date.now();
  }

  const pulses = setInterval(pulse, PULSE);
  store.events.on('outage', storeWatch.fail);
  return {
    steadySince(shardId) {
      // On waking, a deadline's timer may fire before the pulse's does.
      pulse();
      const shardSince = shardsUpSince.get(shardId) ?? Infinity;
      return Math.min(now(), Math.max(shardSince, storeWatch.since, network.since, awakeSince));
    },
    isConnected: (shardId) => shardsUpSince.has(shardId),
    shardUp: (shardId) => void shardsUpSince.set(shardId, now()),
    shardDown: (shardId) => void shardsUpSince.delete(shardId),
    heardFromDiscord() {
      lastHeard = Date.now();
    },
    checkNetwork() {
      if (Date.now() - lastHeard > RECENTLY) {
        lastHeard = Date.now();
        checking = reachDiscord().catch(network.fail);
      }
      return checking;
    },
    stop() {
      stopping.abort();
      clearInterval(pulses);
      store.events.off('outage', storeWatch.fail);
    },
  };
}

/** After a failure, counts something as away until `probe` succeeds. */
function watch(probe: () => Promise<void>, now: () => number, signal: AbortSignal): Watch {
  const state: Watch = {
    since: -Infinity,
    fail() {
      if (state.since === Infinity) return;
      state.since = Infinity;
      void awaitReturn();
    },
  };

  async function awaitReturn(): Promise<void> {
    while (!signal.aborted) {
      try {
        await probe();
        state.since = now();
        return;
      } catch {
        await sleep(PROBE_INTERVAL, undefined, { ref: false });
      }
    }
  }
  return state;
}
