import { EventEmitter } from 'node:events';
import { buttons, commandsFor } from '../commands/index.js';
import type { CommandOptions, DiscordClient, Rps, RpsEvents, RpsOptions } from './api.js';
import { type Attachment, attach } from './attach.js';
import { createTasks } from './base/tasks.js';
import { isOurInteraction } from './discord/interactions/find-handler.js';
import { forBulkRegistration } from './discord/setup/registration.js';
import { type Emit, offlineReferee } from './game-service.js';
import { forwardingLog } from './host/redact.js';
import { DEFAULTS } from './host/settings.js';
import { watchStore } from './host/store-watch.js';
import { createStarters, guardCallbacks } from './host-matches.js';
import { parseOptions } from './options.js';
import { COLLECTIONS } from './referee/documents/collections.js';
import { bestPlayers, summaryOf } from './referee/records/summaries.js';
import { beginErasure, continueErasure } from './referee/upkeep/erasure.js';
import { writeBackup } from './store/backup/backup.js';
import { restoreBackup } from './store/backup/restore.js';
import { UnfinishedRestoreError } from './store/marker.js';
import { openStore } from './store/open.js';
import type { Store } from './store/types.js';

export * from './api.js';

const quiet = (): void => {};

/** The definitions of the game's slash commands, for a deploy script. It opens no database. */
export function createCommands(options: CommandOptions = {}): Rps['commands'] {
  const custom = parseOptions('createCommands', options);
  return commandsFor(custom).map(({ definition }) => forBulkRegistration(definition));
}

/** Opens the database, and gives a game that is ready to attach to a discord.js client. */
export async function createRps(options: RpsOptions = {}): Promise<Rps> {
  const parsed = parseOptions('createRps', options);
  const { databaseUrl = DEFAULTS.databaseUrl, turnSeconds, rateLimit } = parsed;
  const custom = { command: parsed.command, subcommands: parsed.subcommands, theme: parsed.theme };
  const commands = commandsFor(custom);
  const owns: Rps['owns'] = (interaction) => isOurInteraction(commands, buttons, interaction);
  const address = options.keyv ? { keyv: options.keyv, collections: COLLECTIONS } : databaseUrl;
  const logger = options.logger ?? { ...console, debug: quiet, info: quiet };
  let attached: { client: DiscordClient; game: Attachment } | undefined;
  let restoring: Promise<unknown> | undefined;
  let closing: Promise<void> | undefined;

  const log = forwardingLog(logger, () => ({ databaseUrl, token: attached?.client.token ?? undefined }));
  const job = {
    databaseUrl: address,
    collections: COLLECTIONS,
    isMounted: true,
    onNotice: (notice: string) => log.warn(notice),
  };

  async function open(): Promise<Store> {
    const opened = await openStore(address);
    for (const warning of opened.warnings) log.warn(warning);
    const watch = watchStore(opened, databaseUrl, log);
    return {
      ...opened,
      close: () => {
        watch.stop();
        return opened.close();
      },
    };
  }

  /** The store, or the reason why `attach` cannot use it. */
  let store: Store | Error = await open().catch((error) => {
    // No command can reach a Keyv, so only `restore` can finish what it began.
    if (options.keyv && error instanceof UnfinishedRestoreError) return error;
    throw error;
  });
  async function closeStore(): Promise<void> {
    await calls.allSoFar();
    if (!(store instanceof Error)) await store.close();
  }

  /** An open store counts as a running bot, so it is closed meanwhile. */
  async function restore(file: string, force: boolean): Promise<{ documents: number }> {
    try {
      await closeStore();
      const { documents } = await restoreBackup({ ...job, file }, { force });
      return { documents };
    } finally {
      store = await open().catch((error: Error) => error);
      restoring = undefined;
    }
  }

  function checkOpen(): void {
    if (closing) throw new Error('This game has been closed: call createRps for a new one.');
    if (restoring) throw new Error('A restore is under way: await it first.');
  }

  function checkUnused(): void {
    checkOpen();
    if (attached)
      throw new Error(
        'This game is already attached to a client: call attach only once, and after any restore.',
      );
  }

  const calls = createTasks();
  /** Lends the store to a call of the host's, which `close` and `restore` then wait for. */
  function withStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
    checkOpen();
    if (store instanceof Error) throw store;
    const result = work(store);
    calls.add(result.then(quiet, quiet));
    return result;
  }

  const events = new EventEmitter<RpsEvents>();
  // EventEmitter's own `emit` would stop at the first listener that throws.
  const emit: Emit = (event, ...args) => {
    for (const listener of events.rawListeners<keyof RpsEvents>(event)) {
      new Promise((resolve) => resolve(Reflect.apply(listener, events, args))).catch((error) =>
        log.error({ err: error }, `A listener for "${event}" failed.`),
      );
    }
  };

  const service = { log, turnSeconds, rateLimit, emit, custom, host: guardCallbacks(options, log) };

  return Object.assign(events, {
    commands: commands.map(({ definition }) => forBulkRegistration(definition)),
    ...createStarters(() => (closing ? undefined : attached?.game)),
    owns,
    async record(guildId: string | null, userId: string) {
      parseOptions('record', { guildId, userId });
      return withStore((store) => summaryOf(store, guildId, userId));
    },
    async leaderboard(guildId: string, options = {}) {
      const { limit } = parseOptions('leaderboard', { guildId, options }).options;
      return withStore((store) => bestPlayers(store, guildId, limit));
    },
    async forget(userId: string) {
      parseOptions('forget', { userId });
      return withStore(async (store) => {
        const referee = attached?.game.referee() ?? offlineReferee({ ...service, store });
        do await beginErasure(referee, userId);
        while (!(await continueErasure(referee, userId)));
      });
    },
    attach(client: DiscordClient, attachOptions = {}) {
      checkUnused();
      if (store instanceof Error) throw store;
      // `rest.options` came with discord.js 14.12.
      if (!client?.ws?.shards || !client.rest?.options)
        throw new TypeError('attach needs a discord.js 14 Client, of version 14.12 or later.');
      const { register } = parseOptions('attach', attachOptions);
      attached = { client, game: attach(client, { ...service, store, register, owns }) };
    },
    async backup(file: string, backupOptions = {}) {
      const { documents } = await writeBackup({ ...job, file }, parseOptions('backup', backupOptions));
      return { documents };
    },
    async restore(file: string, restoreOptions = {}) {
      checkUnused();
      const restored = restore(file, parseOptions('restore', restoreOptions).force);
      restoring = restored.catch(quiet);
      return restored;
    },
    close() {
      closing ??= Promise.all([attached?.game.close(), restoring]).then(quiet).finally(closeStore);
      return closing;
    },
  });
}
