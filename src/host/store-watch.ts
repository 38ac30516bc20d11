import type { Logger } from '../base/logger.js';
import { MINUTE, SECOND } from '../base/time.js';
import type { Store } from '../store/types.js';

const RECHECK_AFTER = SECOND;

export interface StoreWatch {
  /** Whether the store can be written. It may be asked any number of times. */
  works(): Promise<boolean>;
  /** Call this before closing the store. */
  stop(): void;
}

/**
 * Logs once when the store stops working, and once when it works again. It sends nothing unasked while all is
 * well: a lost connection reports itself, and a frozen server fails the sweeper's next look at the clocks.
 */
export function watchStore(
  store: Pick<Store, 'ping' | 'events' | 'sleepsWhenIdle'>,
  databaseUrl: string,
  log: Logger,
): StoreWatch {
  // A hosted Redis bills by the command, so a good answer from it stands for longer.
  const askEvery = /^sqlite:/i.test(databaseUrl) ? SECOND : MINUTE;
  // A health check must not wake a database that sleeps, so its answer stands until a call fails.
  const trustFor = store.sleepsWhenIdle ? Infinity : askEvery;
  let checking: Promise<boolean> | undefined;
  let recheck: NodeJS.Timeout | undefined;
  let trustedUntil = 0;
  let isDown = false;
  let stopped = false;

  function check(): Promise<boolean> {
    checking ??= store
      .ping()
      .then(passed, failed)
      .finally(() => {
        checking = undefined;
      });
    return checking;
  }

  function passed(): boolean {
    // This is a warning so that whoever saw the error sees it too: many logs leave out mere information.
    if (isDown && !stopped) log.warn('The database is working again.');
    isDown = false;
    trustedUntil = performance.now() + trustFor;
    return true;
  }

  function failed(error: unknown): boolean {
    if (stopped) return false;
    if (!isDown) log.error({ err: error }, 'The database is not working. Games wait until it is back.');
    isDown = true;
    recheck = setTimeout(check, RECHECK_AFTER).unref();
    return false;
  }

  /** Some hosts close every idle connection, which is worth no line in the log if a new one works. */
  function confirmOutage(): void {
    if (!isDown) void check();
  }

  store.events.on('outage', confirmOutage);
  store.events.on('warning', (sentence) => log.warn(sentence));
  return {
    async works() {
      if (isDown) return false;
      const isTrusted = checking === undefined && performance.now() < trustedUntil;
      return isTrusted || check();
    },
    stop() {
      stopped = true;
      clearTimeout(recheck);
      store.events.off('outage', confirmOutage);
    },
  };
}
