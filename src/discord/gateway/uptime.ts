import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordAPIError, RateLimitError, type REST, Routes } from 'discord.js';
import { SECOND } from '../../base/time.js';
import type { Store } from '../../store/types.js';
import { LimitError, type Limits } from './limits.js';
import type { ShardWatch } from './shard-watch.js';

const TICK_INTERVAL = SECOND / 2;
/** A tick this late means that the process was not running, as on a sleeping laptop or in a frozen container. */
const LONGEST_TICK = 2 * SECOND;
const PROBE_INTERVAL = SECOND;
const PROBE_TIMEOUT = 5 * SECOND;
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
  readonly rest: REST;
  readonly limits: Limits;
  /** Ends the tracking. */
  readonly signal: AbortSignal;
}

export function trackUptime({ store, shardWatch, now, rest, limits, signal }: UptimeOptions): Uptime {
  const database = watchService(() => store.ping(), now, signal);
  const api = watchService(() => reachApi(rest, limits), now, signal);
  let lastOutage = -Infinity;
  let lastTick = Date.now();
  let lastApiCheck = -Infinity;
  let failures = 0;

  function tick(): void {
    if (Date.now() - lastTick > LONGEST_TICK) lastOutage = now();
    lastTick = Date.now();
    if (limits.whyPaused()) api.fail();
  }

  const ticks = setInterval(tick, TICK_INTERVAL).unref();
  store.events.on('outage', database.fail);
  signal.addEventListener('abort', () => {
    clearInterval(ticks);
    store.events.off('outage', database.fail);
  });

  return {
    steadySince(shardId) {
      // When a machine wakes, a deadline's timer may fire before the tick's does.
      tick();
      const connected = shardWatch.connectedSince(shardId);
      return Math.min(now(), Math.max(connected, database.upSince, api.upSince, lastOutage));
    },
    checkShard: shardWatch.check,
    answered(inTime) {
      const change = inTime ? -1 / SUCCESSES_TO_CANCEL_A_FAILURE : 1;
      failures = Math.min(Math.max(failures + change, 0), FAILURES_IN_AN_OUTAGE);
      if (failures === FAILURES_IN_AN_OUTAGE) lastOutage = now();
      if (inTime || now() - lastApiCheck < API_CHECK_INTERVAL) return;
      lastApiCheck = now();
      reachApi(rest, limits).catch(api.fail);
    },
  };
}

/** A refusal of this one call proves that the network works, as a success does. A 5xx means that Discord is down. */
async function reachApi(rest: REST, limits: Limits): Promise<void> {
  try {
    await rest.get(Routes.gatewayBot(), { signal: AbortSignal.timeout(PROBE_TIMEOUT) });
  } catch (error) {
    const isRefusal = [DiscordAPIError, LimitError, RateLimitError].some((type) => error instanceof type);
    if (!isRefusal || limits.whyPaused()) throw error;
  }
}

interface Service {
  /** When it last started to work again, or Infinity while it does not work. */
  upSince: number;
  fail(): void;
}

/** After a failure, counts a service as down until `probe` succeeds. */
function watchService(probe: () => Promise<void>, now: () => number, signal: AbortSignal): Service {
  const state: Service = {
    upSince: -Infinity,
    fail() {
      if (state.upSince === Infinity) return;
      state.upSince = Infinity;
      void awaitReturn();
    },
  };

  async function awaitReturn(): Promise<void> {
    while (!signal.aborted) {
      try {
        await probe();
        state.upSince = now();
        return;
      } catch {
        await sleep(PROBE_INTERVAL, undefined, { ref: false });
      }
    }
  }
  return state;
}
