import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import type { Logger } from 'pino';
import { OperatorError } from '../src/base/operator-error.js';
import { backupFolder } from '../src/host/backups/folder.js';
import { scheduleBackups } from '../src/host/backups/schedule.js';
import { proxyWarning, sourceOf, sourcesOf } from '../src/host/environment.js';
import { createLog } from '../src/host/log.js';
import { type HealthCheck, startMonitor } from '../src/host/monitor.js';
import { loadSettings, requireToken, type Settings } from '../src/host/settings.js';
import { shutdownSignal } from '../src/host/shutdown.js';
import { watchStore } from '../src/host/store-watch.js';
import { openStore } from '../src/store/open.js';

/** Runs the bot until it is told to stop, or Discord turns it away for good. */
export async function start(): Promise<void> {
  // On a machine with memory to spare, V8 lets garbage grow to three times what is in use before it collects.
  setFlagsFromString('--heap-growing-percent=50');
  // Since some documents are remembered, V8 would expect all to live long, and make them where collecting is dear.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const settings = loadSettings();
  const token = requireToken(settings);
  const log = createLog(settings);
  const signal = shutdownSignal(log);
  // Node's own report of a stray error would print it unredacted.
  const crash = (error: unknown): never => {
    log.child({}, { level: 'fatal' }).fatal({ err: error }, 'The bot stopped on an unexpected error.');
    process.exit(1);
  };
  process.on('uncaughtException', crash);
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'A background task failed.'));

  try {
    await run({ ...settings, token }, log, signal);
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    if (!signal.aborted) crash(error);
  } finally {
    // A request that Discord has yet to answer, or a reconnection under way, must not hold the process.
    setTimeout(() => process.exit(), 100).unref();
  }
}

async function run(settings: Settings & { token: string }, log: Logger, signal: AbortSignal): Promise<void> {
  const stopped = once(signal, 'abort');
  // The operator needs these lines at any LOG_LEVEL.
  const notice = log.child({}, { level: 'info' });
  notice.info(sourcesOf());
  const proxy = proxyWarning();
  if (proxy) log.warn(proxy);

  let check: HealthCheck = async () => 'starting';
  const observer = settings.http && (await startMonitor(settings.http, () => check()));

  const { databaseUrl, backups } = settings;
  const store = await openStore(databaseUrl);
  const storeWatch = watchStore(store, databaseUrl, log);
  const schedule =
    backups &&
    scheduleBackups({
      databaseUrl,
      folder: backupFolder(backups.dir, store.location),
      keep: backups.keep,
      log,
    });
  // Ctrl-C and systemd signal the backup's process too, and its end must not be taken for a failure.
  void stopped.then(schedule?.stop);
  try {
    const opening = store.isNew ? 'Created a new' : 'Using the';
    notice.info(`${opening} database at ${store.location} (${sourceOf('DATABASE_URL')})`);
    for (const warning of store.warnings) log.warn(warning);
    if (observer) store.events.on('conflict', observer.conflicted);

    // discord.js is slow to load, and a wrong setting, port or path should be reported at once.
    const { startBot } = await import('../src/standalone.js');
    const limits = (await import('../src/discord/gateway/limits.js')).trackLimits(log);
    check = async () => limits.whyPaused() ?? 'starting';
    const bot = await startBot({
      ...settings,
      store,
      log,
      limits,
      signal,
      observer,
      isNewDatabase: store.isNew,
    });
    check = async () => {
      if (limits.whyPaused()) return limits.whyPaused();
      if (!bot.connected()) return 'not connected to Discord';
      return (await storeWatch.works()) ? undefined : 'the database is failing';
    };
    notice.info(`Ready. Open ${bot.inviteUrl} to add the bot to a server.`);

    const ending = await Promise.race([stopped, bot.failed]);
    check = async () => 'stopping';
    await bot.stop();
    if (ending instanceof OperatorError) throw ending;
  } finally {
    storeWatch.stop();
    await schedule?.stop();
    await store.close();
  }
}
