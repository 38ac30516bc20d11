import type { ChildProcess } from 'node:child_process';
import { mkdir } from 'node:fs/promises';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { askChild, startChild } from '../../base/child.js';
import type { Logger } from '../../base/logger.js';
import { messageOf } from '../../base/message-of.js';
import { HOUR } from '../../base/time.js';
import { type BackupFolder, type DailyBackup, dayOf, listBackups } from './folder.js';
import type { DailyJob } from './write.js';

const CHECK_EVERY = HOUR;
const GIVE_UP_AFTER = 6 * HOUR;
/** A backup must not fill the disk, because the database may be on it too. */
const SPARE_BYTES = 20_000_000;
/** Ctrl-C and systemd signal the child too, and its end can be noticed a moment before the bot's own signal. */
const SIGNAL_LAG_MS = 250;

interface ScheduleOptions {
  readonly databaseUrl: string;
  readonly folder: BackupFolder;
  readonly keep: number;
  readonly log: Logger;
}

export interface BackupSchedule {
  /** Makes the day's backup if it is missing, without waiting for the timer. It never rejects. */
  check(): Promise<void>;
  /** Abandons a backup that is under way. The next start makes it again. */
  stop(): Promise<void>;
}

/**
 * Makes a backup, now and at each hourly check, unless the folder has one for the day. SQLite is synchronous, so
 * a child process does the work. Two bots that both find it missing each write a whole file, and one of them stays.
 */
export function scheduleBackups({ databaseUrl, folder, keep, log }: ScheduleOptions): BackupSchedule {
  let running: Promise<void> | undefined;
  let child: ChildProcess | undefined;
  let stopped = false;

  function check(): Promise<void> {
    running ??= backUpIfDue()
      .catch(reportFailure)
      .finally(() => {
        child?.kill();
        child = undefined;
        running = undefined;
      });
    return running;
  }

  async function backUpIfDue(): Promise<void> {
    const day = dayOf(Date.now());
    const [newest] = await listBackups(folder, day);
    if (newest?.day === day || stopped) return;

    await mkdir(folder.dir, { recursive: true });
    if (stopped) return;
    child = startChild(new URL('child.js', import.meta.url));
    const job: DailyJob = { databaseUrl, folder, day, keep, spareBytes: SPARE_BYTES };
    const { path, isComplete } = await askChild<DailyBackup>(child, job, GIVE_UP_AFTER);
    if (isComplete) log.info(`Saved the daily backup to ${path}.`);
    else log.error(`The daily backup ${path} leaves out damaged documents: "rps-bot doctor" names them.`);
  }

  async function reportFailure(error: unknown): Promise<void> {
    if (!stopped) await sleep(SIGNAL_LAG_MS);
    // After the event loop has been held up, Node runs its timers before it looks for signals.
    await setImmediate();
    if (stopped) return;
    log.error(`The daily backup failed, and will be tried again within an hour. ${messageOf(error)}`);
  }

  const timer = setInterval(check, CHECK_EVERY).unref();
  void check();
  return {
    check,
    async stop() {
      stopped = true;
      clearInterval(timer);
      child?.kill();
      await running;
    },
  };
}
