import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../base/time.js';
import type { Store } from '../../store/types.js';

const PULSE = SECOND / 2;
/** A pulse this late means that the process was not running: a sleeping laptop, a frozen container. */
const MISSED_PULSE = 2 * SECOND;
const PROBE_INTERVAL = SECOND;
/** How long word from Discord vouches for a connection. A shard may send it two events a second. */
const RECENTLY = SECOND;
/** Answers also fail for reasons of their own, and the route that is probed has a low rate limit. */
const API_CHECK_INTERVAL = 10 * SECOND;
/** So many failed answers close together mean that the bot is overloaded, or its way to Discord is. */
const FAILURES_IN_A_BREAK = 4;
/** Four good answers make up for a failure, so that the odd one stops no clock. */
const AMENDS = 1 / 4;

/** Knows how long players have been served without a break, so that nobody loses on time because of us. */
export interface Uptime {
  steadySince(shardId: number): number;
  isConnected(shardId: number): boolean;
  heardFrom(shardId: number): void;
  lost(shardId: number): void;
  /** A dead connection looks open until a heartbeat is missed, which takes a minute, so ask before a time-out. */
  checkShard(shardId: number, isAlive: (shardId: number) => Promise<boolean>): Promise<void>;
  /** Presses can arrive while their answers fail or come too late, so that players do not see their turn. */
  answered(inTime: boolean): void;
  stop(): void;
}

interface Shard {
  readonly since: number;
  lastHeard: number;
  checking?: Promise<void> | undefined;
}

export function trackUptime(store: Store, now: () => number, reachApi: () => Promise<void>): Uptime {
  const stopping = new AbortController();
  const storeWatch = watch(() => store.ping(), now, stopping.signal);
  const apiWatch = watch(reachApi, now, stopping.signal);
  const shards = new Map<number, Shard>();
  let lastBreak = -Infinity;
  let lastPulse = Date.now();
  let lastApiCheck = -Infinity;
  let failures = 0;

  function pulse(): void {
    if (Date.now() - lastPulse > MISSED_PULSE) lastBreak = now();
    lastPulse = Date.now();
  }

  const pulses = setInterval(pulse, PULSE);
  store.events.on('outage', storeWatch.fail);
  return {
    steadySince(shardId) {
      // On waking, a deadline's timer may fire before the pulse's does.
      pulse();
      const shardSince = shards.get(shardId)?.since ?? Infinity;
      return Math.min(now(), Math.max(shardSince, storeWatch.since, apiWatch.since, lastBreak));
    },
    isConnected: (shardId) => shards.has(shardId),
    heardFrom(shardId) {
      const shard = shards.get(shardId);
      if (shard) shard.lastHeard = now();
      else shards.set(shardId, { since: now(), lastHeard: now() });
    },
    lost: (shardId) => void shards.delete(shardId),
    async checkShard(shardId, isAlive) {
      const shard = shards.get(shardId);
      if (!shard || now() - shard.lastHeard < RECENTLY) return;
      shard.checking ??= isAlive(shardId).then((alive) => {
        shard.checking = undefined;
        if (!alive && shards.get(shardId) === shard) shards.delete(shardId);
      });
      await shard.checking;
    },
    answered(inTime) {
      failures = inTime ? Math.max(failures - AMENDS, 0) : Math.min(failures + 1, FAILURES_IN_A_BREAK);
      if (failures === FAILURES_IN_A_BREAK) lastBreak = now();
      if (inTime || now() - lastApiCheck < API_CHECK_INTERVAL) return;
      lastApiCheck = now();
      reachApi().catch(apiWatch.fail);
    },
    stop() {
      stopping.abort();
      clearInterval(pulses);
      store.events.off('outage', storeWatch.fail);
    },
  };
}

interface Watch {
  /** When it last came back; Infinity while it is away. */
  since: number;
  fail(): void;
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
