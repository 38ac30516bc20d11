import type { Logger } from 'pino';

/** Docker kills a container ten seconds after asking it to stop. */
const GRACE_MS = 9000;

/**
 * Aborts on SIGTERM or Ctrl-C, and ends the process if stopping then takes too long. A second signal
 * changes nothing, because under `npm start` one Ctrl-C can arrive twice.
 */
export function shutdownSignal(log: Logger): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  process.on('SIGTERM', stop).on('SIGINT', stop);
  if (['start', 'demo', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) whenOrphaned(stop);

  controller.signal.addEventListener('abort', () => {
    log.info('Stopping.');
    setTimeout(() => {
      log.error('Stopping took too long, so the presses under way were left unanswered.');
      process.exit(1);
    }, GRACE_MS).unref();
  });
  return controller.signal;
}

/** npm hands SIGTERM to its shell, and Debian's dies of it without telling us. The bot must not live on unseen. */
function whenOrphaned(stop: () => void): void {
  const parent = process.ppid;
  setInterval(() => process.ppid !== parent && stop(), 500).unref();
}
