import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../base/time.js';
import type { Store } from '../../store/types.js';
import type { ShardWatch } from './shard-watch.js';

const TICK_INTERVAL = SECOND / 2;
/** A tick this late means that the process was not running, as on a sleeping laptop or in a frozen container. */
const LONGEST_TICK = 2 * SECOND;
const PROBE_INTERVAL = SECOND;
/** Answers also fail for reasons of their own, and the route that is probed has a low rate limit. */
const API_CHECK_INTERVAL = 10 * SECOND;
/** So many failed answers close together mean that the bot is overloaded, or that its network is. */
const FAILURES_IN_AN_OUTAGE = 4;
const SUCCESSES_TO_CANCEL_A_FAILURE = 4;

/** Knows how long players have been served without an outage, so that nobody loses on time because of us. */
export interface Uptime {
  /** When the latest outage ended for this shard's players, or the present if one is going on. */
  steadySince(shardId: number): number;
  checkShard: ShardWatch['check'];
  /** Presses can arrive while their answers fail or come too late, so that players do not see their turn. */
  answered(inTime: boolean): void;
}

interface UptimeOptions {
  readonly store: Store;
  readonly shardWatch: ShardWatch;
  readonly now: () => number;
  /** Rejects while Discord's API cannot be used. */
  readonly reachApi: () => Promise<void>;
  /** True while Discord is known to refuse every answer. */
  readonly isPaused: () => boolean;
  /** Ends the tracking. */
  readonly signal: AbortSignal;
}

export function trackUptime({ store, shardWatch, now, reachApi, isPaused, signal }: UptimeOptions): Uptime {
  const storeWatch = watch(() => store.ping(), now, signal);
  const apiWatch = watch(reachApi, now, signal);
  let lastOutage = -Infinity;
  let lastTick = Date.now();
  let lastApiCheck = -Infinity;
  let failures = 0;

  function tick(): void {
    if (Date.now() - lastTick > LONGEST_TICK) lastOutage = now();
    lastTick = Date.now();
    if (isPaused()) apiWatch.fail();
  }

  const ticks = setInterval(tick, TICK_INTERVAL).unref();
  store.events.on('outage', storeWatch.fail);
  signal.addEventListener('abort', () => {
    clearInterval(ticks);
    store.events.off('outage', storeWatch.fail);
  });

  return {
    steadySince(shardId) {
      // When a machine wakes, a deadline's timer may fire before the tick's does.
      tick();
      const connected = shardWatch.connectedSince(shardId);
      return Math.min(now(), Math.max(connected, storeWatch.since, apiWatch.since, lastOutage));
    },
    checkShard: shardWatch.check,
    answered(inTime) {
      const change = inTime ? -1 / SUCCESSES_TO_CANCEL_A_FAILURE : 1;
      failures = Math.min(Math.max(failures + change, 0), FAILURES_IN_AN_OUTAGE);
      if (failures === FAILURES_IN_AN_OUTAGE) lastOutage = now();
      if (inTime || now() - lastApiCheck < API_CHECK_INTERVAL) return;
      lastApiCheck = now();
      reachApi().catch(apiWatch.fail);
    },
  };
}

interface Watch {
  /** When it last started to work again, or Infinity while it does not work. */
  since: number;
  fail(): void;
}

/** After a failure, counts a service as down until `probe` succeeds. */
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
