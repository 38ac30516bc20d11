import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { HOUR, MINUTE, SECOND } from '../../base/time.js';
import { StoreError } from '../../store/errors.js';
import type { IndexEntry, Scored } from '../../store/types.js';
import { type Alarm, CLOCKS, parseAlarm } from '../documents/indexes.js';
import type { Referee } from '../game/referee.js';
import { afterGrace } from '../game/turns.js';
import type { AlarmOutcome } from './alarms.js';

/** Waking finds the alarms that other processes have set. Hosted Redis bills by the command, so it is rare. */
const LONGEST_SLEEP = 30 * SECOND;
/** A database that sleeps is woken for that only this often, or when an interaction wakes it anyway. */
const LONGEST_IDLE_SLEEP = HOUR;
const SHORTEST_SLEEP = 50;
/** The sweeper rests this many milliseconds for each alarm that it skipped, so a long list is read less often. */
const REST_PER_SKIPPED_ALARM = 0.05;
const RETRY_AFTER_OUTAGE = SECOND;
/** An alarm that is still there after it ran has met a fault, and must not hold up the rest. */
const RUN_AGAIN_AFTER = MINUTE;
/** Few enough that the presses which arrive meanwhile are not kept waiting. */
const ALARMS_AT_ONCE = 40;
/** Forgetting half a million at once, after a long sweep, would hold up every press. */
const MOST_RUNS_REMEMBERED = 20_000;
const LONGEST_PAGE = 1000;

export interface SweeperOptions {
  readonly referee: Referee;
  readonly owns: (shardKey: string) => boolean;
  readonly run: (alarm: Alarm) => Promise<AlarmOutcome>;
  readonly onFault: (error: unknown) => void;
}

export interface Sweeper {
  /** Runs whatever is due, without waiting for the timer. */
  sweep(): Promise<void>;
  noticeInteraction(): void;
  stop(): Promise<void>;
}

interface DueAlarm {
  readonly alarm: Alarm;
  /** Tells this alarm from a later one of the same document. */
  readonly key: string;
}

/** Sleeps until this process's next alarm, runs what is due, and sleeps again. */
export function startSweeper({ referee, owns, run, onFault }: SweeperOptions): Sweeper {
  const { store, now } = referee;
  /** When each of the latest alarms ran, oldest first. */
  const ranAt = new Map<string, number>();
  let running = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let sweeping = false;
  let wakeAt = Infinity;
  let restUntil = 0;
  let sweptAt = 0;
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
    if (!stopped) timer = setTimeout(wake, Math.min(Math.max(wait, 0), LONGEST_SLEEP));
  }

  /** The timer is short even for a database that sleeps, since the system's clock can jump while it runs. */
  function wake(): void {
    // An alarm that ran lately may have failed, and need to run again.
    const isIdle = now() < Math.min(wakeAt, sweptAt + LONGEST_IDLE_SLEEP) && ranAt.size === 0;
    if (store.sleepsWhenIdle && isIdle) setTimer();
    else void sweep();
  }

  function sweep(): Promise<void> {
    running = running.then(async () => {
      clearTimeout(timer);
      sweeping = true;
      sweptAt = now();
      wakeAt = Infinity;
      forgetOldRuns();
      try {
        const skipped = await runAllDue();
        restUntil = now() + SHORTEST_SLEEP + skipped * REST_PER_SKIPPED_ALARM;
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

  /** Resolves to the number of alarms that it skipped. */
  async function runAllDue(): Promise<number> {
    let page = { min: -Infinity, offset: 0, limit: ALARMS_AT_ONCE };
    let skippedInAll = 0;
    while (!stopped) {
      const rows = await store.range(CLOCKS, page);
      const { due, skipped } = sortOutDue(rows);
      while (due.length > 0 && !stopped) await runTogether(due.splice(0, ALARMS_AT_ONCE));
      skippedInAll += skipped.length;

      const last = rows.at(-1);
      if (!last || rows.length < page.limit) break;
      if (last.score > now()) {
        wakeBy(last.score);
        break;
      }
      // Any number of alarms can share a score. Those that ran have left the index, and the rest are skipped.
      const skippedAtLastScore = skipped.filter(({ score }) => score === last.score).length;
      const offset = skippedAtLastScore + (page.min === last.score ? page.offset : 0);
      page = { min: last.score, offset, limit: Math.min(page.limit * 2, LONGEST_PAGE) };
      await yieldToEventLoop();
    }
    return skippedInAll;
  }

  function sortOutDue(rows: readonly Scored[]): { due: DueAlarm[]; skipped: Scored[] } {
    const due: DueAlarm[] = [];
    const skipped: Scored[] = [];
    for (const row of rows) {
      const alarm = parseAlarm(row);
      const time = owns(alarm.shardKey) ? afterGrace(referee, alarm.shardKey, alarm) : Infinity;
      const key = `${row.member} ${row.score} ${time}`;
      // This includes an alarm that runs now, since an outage that begins meanwhile would leave it in the index.
      if (!ranAt.has(key)) wakeBy(time);
      if (!ranAt.has(key) && time <= now()) due.push({ alarm, key });
      else skipped.push(row);
    }
    return { due, skipped };
  }

  async function runTogether(alarms: readonly DueAlarm[]): Promise<void> {
    const outcomes = await Promise.allSettled(alarms.map(runOne));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    await yieldToEventLoop();
  }

  async function runOne({ alarm, key }: DueAlarm): Promise<void> {
    try {
      if ((await run(alarm)) === 'more to do') return;
    } catch (error) {
      if (error instanceof StoreError) throw error;
      onFault(error);
    }
    ranAt.set(key, now());
    if (ranAt.size > MOST_RUNS_REMEMBERED) forgetOldRuns();
  }

  function forgetOldRuns(): void {
    for (const [key, time] of ranAt) {
      if (time + RUN_AGAIN_AFTER > now() && ranAt.size <= MOST_RUNS_REMEMBERED / 2) break;
      ranAt.delete(key);
    }
  }

  function noticeAlarms(entries: readonly IndexEntry[]): void {
    for (const { index, score } of entries) if (index === CLOCKS) wakeBy(score);
  }

  store.events.on('indexed', noticeAlarms);
  void sweep();
  return {
    sweep,
    noticeInteraction() {
      if (store.sleepsWhenIdle) wakeBy(sweptAt + LONGEST_SLEEP);
    },
    async stop() {
      stopped = true;
      clearTimeout(timer);
      store.events.off('indexed', noticeAlarms);
      await running;
    },
  };
}
