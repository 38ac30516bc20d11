import { setImmediate as breathe } from 'node:timers/promises';
import { MINUTE, SECOND } from '../rules/time.js';
import { StoreError } from '../store/errors.js';
import type { IndexEntry } from '../store/types.js';
import { type Alarm, CLOCKS, parseAlarm } from './documents/indexes.js';
import { afterGrace, type Referee } from './referee.js';

/** Catches alarms that other processes set. Hosted Redis bills by the command, so it is rare. */
const LONGEST_SLEEP = 30 * SECOND;
const SHORTEST_SLEEP = 50;
/** A long list of alarms that may not ring yet is read less often, in milliseconds an alarm. */
const REST_PER_PASSED_ALARM = 0.05;
const RETRY_AFTER_OUTAGE = SECOND;
/** An alarm that fails for a reason of its own, such as a damaged document, must not hold up the rest. */
const RETRY_AFTER_FAULT = MINUTE;
/** Few enough that the presses which arrive meanwhile are not kept waiting. */
const PAGE = 40;

export interface SweeperOptions {
  readonly referee: Referee;
  readonly owns: (route: string) => boolean;
  readonly ring: (alarm: Alarm) => Promise<void>;
  readonly onFault: (error: unknown) => void;
}

export interface Sweeper {
  /** Rings whatever is due, without waiting for the timer. */
  sweep(): Promise<void>;
  stop(): Promise<void>;
}

/** Sleeps until this process's next alarm, rings what is due, and sleeps again. */
export function startSweeper({ referee, owns, ring, onFault }: SweeperOptions): Sweeper {
  const { store, now } = referee;
  const setAside = new Map<string, number>();
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let wakeAt = Infinity;
  let soonest = Infinity;
  let restUntil = 0;
  let storeIsAway = false;
  let stopped = false;

  function wake(at: number): void {
    if (stopped || at >= wakeAt) return;
    wakeAt = at;
    clearTimeout(timer);
    timer = setTimeout(sweep, Math.min(Math.max(at, restUntil) - now(), LONGEST_SLEEP));
  }

  function sweep(): Promise<void> {
    running = running.then(async () => {
      clearTimeout(timer);
      // Nothing is earlier than this, so no timer is set while the sweep runs; `soonest` collects them.
      wakeAt = -Infinity;
      soonest = now() + LONGEST_SLEEP;
      try {
        await ringAllDue();
        storeIsAway = false;
      } catch (error) {
        if (!storeIsAway) onFault(error);
        storeIsAway = true;
        restUntil = now() + RETRY_AFTER_OUTAGE;
        soonest = restUntil;
      }
      wakeAt = Infinity;
      wake(soonest);
    });
    return running;
  }

  async function ringAllDue(): Promise<void> {
    for (const [member, until] of setAside) if (until <= now()) setAside.delete(member);
    let cursor: { min?: number; offset: number } = { offset: 0 };
    let passedInAll = 0;
    while (!stopped) {
      const rows = await store.range(CLOCKS, { ...cursor, limit: PAGE });
      const due = rows.filter((row) => isDue(row.member, parseAlarm(row)));
      await Promise.all(due.map((row) => ringOne(row.member, parseAlarm(row))));
      passedInAll += rows.length - due.length;

      const last = rows.at(-1);
      if (!last || rows.length < PAGE) break;
      if (last.score > now()) {
        soonest = Math.min(soonest, last.score);
        break;
      }
      const passed = rows.filter((row) => row.score === last.score && !due.includes(row)).length;
      cursor = { min: last.score, offset: passed + (cursor.min === last.score ? cursor.offset : 0) };
      await breathe();
    }
    restUntil = now() + SHORTEST_SLEEP + passedInAll * REST_PER_PASSED_ALARM;
  }

  function isDue(member: string, alarm: Alarm): boolean {
    if (!owns(alarm.route) || setAside.has(member)) return false;
    const at = afterGrace(referee, alarm);
    // After a ring, look again at once: a chore that is done in batches leaves its alarm due.
    soonest = Math.min(soonest, at);
    return at <= now();
  }

  async function ringOne(member: string, alarm: Alarm): Promise<void> {
    try {
      await ring(alarm);
    } catch (error) {
      if (error instanceof StoreError) throw error;
      setAside.set(member, now() + RETRY_AFTER_FAULT);
      onFault(error);
    }
  }

  function noticeAlarms(entries: readonly IndexEntry[]): void {
    for (const { index, score } of entries) {
      if (index !== CLOCKS) continue;
      soonest = Math.min(soonest, score);
      wake(score);
    }
  }

  store.events.on('indexed', noticeAlarms);
  void sweep();
  return {
    sweep,
    async stop() {
      stopped = true;
      clearTimeout(timer);
      store.events.off('indexed', noticeAlarms);
      await running;
    },
  };
}
