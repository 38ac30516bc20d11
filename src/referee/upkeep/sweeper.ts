import { setImmediate as breathe } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../base/time.js';
import { StoreError } from '../../store/errors.js';
import type { IndexEntry, Scored } from '../../store/types.js';
import { type Alarm, CLOCKS, parseAlarm } from '../documents/indexes.js';
import { servers } from '../documents/server.js';
import { afterGrace, type Referee } from '../game/referee.js';

/** Catches alarms that other processes set. Hosted Redis bills by the command, so it is rare. */
const LONGEST_SLEEP = 30 * SECOND;
const SHORTEST_SLEEP = 50;
/** A long list of alarms that may not ring yet is read less often, in milliseconds an alarm. */
const REST_PER_PASSED_ALARM = 0.05;
const RETRY_AFTER_OUTAGE = SECOND;
/** An alarm that is still there after ringing has a damaged or missing document, and must not hold up the rest. */
const RING_AGAIN_AFTER = MINUTE;
/** Few enough that the presses which arrive meanwhile are not kept waiting. */
const RUNG_TOGETHER = 40;
const LONGEST_PAGE = 1000;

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

interface Ring {
  readonly alarm: Alarm;
  /** The same only for the same alarm, due at the same time. */
  readonly key: string;
}

/** Sleeps until this process's next alarm, rings what is due, and sleeps again. */
export function startSweeper({ referee, owns, ring, onFault }: SweeperOptions): Sweeper {
  const { store, now } = referee;
  /** When each of the latest alarms rang, oldest first. */
  const rung = new Map<string, number>();
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let sweeping = false;
  let wakeAt = Infinity;
  let restUntil = 0;
  let storeIsAway = false;
  let stopped = false;

  function wakeBy(time: number): void {
    if (time >= wakeAt) return;
    wakeAt = time;
    if (!sweeping) setTimer();
  }

  function setTimer(): void {
    clearTimeout(timer);
    const wait = Math.max(wakeAt, restUntil) - now();
    if (!stopped) timer = setTimeout(sweep, Math.min(Math.max(wait, 0), LONGEST_SLEEP));
  }

  function sweep(): Promise<void> {
    running = running.then(async () => {
      clearTimeout(timer);
      sweeping = true;
      wakeAt = Infinity;
      forgetOldRings();
      try {
        const passed = await ringAllDue();
        restUntil = now() + SHORTEST_SLEEP + passed * REST_PER_PASSED_ALARM;
        storeIsAway = false;
      } catch (error) {
        if (!storeIsAway) onFault(error);
        storeIsAway = true;
        restUntil = now() + RETRY_AFTER_OUTAGE;
        wakeBy(restUntil);
      }
      sweeping = false;
      setTimer();
    });
    return running;
  }

  /** Resolves to the number of alarms that it passed over. */
  async function ringAllDue(): Promise<number> {
    let page = { min: -Infinity, offset: 0, limit: RUNG_TOGETHER };
    let passedInAll = 0;
    while (!stopped) {
      const rows = await store.range(CLOCKS, page);
      const { due, passed } = triage(rows);
      while (due.length > 0 && !stopped) await ringTogether(due.splice(0, RUNG_TOGETHER));
      passedInAll += passed.length;

      const last = rows.at(-1);
      if (!last || rows.length < page.limit) break;
      if (last.score > now()) {
        wakeBy(last.score);
        break;
      }
      // Any number of alarms can share a score. Those that rang have left the index, and the rest are skipped.
      const skipped = passed.filter(({ score }) => score === last.score).length;
      const offset = skipped + (page.min === last.score ? page.offset : 0);
      page = { min: last.score, offset, limit: Math.min(page.limit * 2, LONGEST_PAGE) };
      await breathe();
    }
    return passedInAll;
  }

  function triage(rows: readonly Scored[]): { due: Ring[]; passed: Scored[] } {
    const due: Ring[] = [];
    const passed: Scored[] = [];
    for (const row of rows) {
      const alarm = parseAlarm(row);
      const time = owns(alarm.route) ? afterGrace(referee, alarm) : Infinity;
      const key = `${row.member} ${row.score} ${time}`;
      // Also for one that rings now: an outage that begins meanwhile puts it off, and leaves it in the index.
      if (!rung.has(key)) wakeBy(time);
      if (!rung.has(key) && time <= now()) due.push({ alarm, key });
      else passed.push(row);
    }
    return { due, passed };
  }

  async function ringTogether(rings: readonly Ring[]): Promise<void> {
    const outcomes = await Promise.allSettled(rings.map(ringOne));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    await breathe();
  }

  async function ringOne({ alarm, key }: Ring): Promise<void> {
    try {
      await ring(alarm);
      // A server's past seasons are swept a batch at a time, and its alarm stays due until the last.
      if (alarm.collection === servers.name) return;
    } catch (error) {
      if (error instanceof StoreError) throw error;
      onFault(error);
    }
    rung.set(key, now());
  }

  function forgetOldRings(): void {
    for (const [key, time] of rung) {
      if (time + RING_AGAIN_AFTER > now()) break;
      rung.delete(key);
    }
  }

  function noticeAlarms(entries: readonly IndexEntry[]): void {
    for (const { index, score } of entries) if (index === CLOCKS) wakeBy(score);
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
