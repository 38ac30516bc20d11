import { DefaultRestOptions } from 'discord.js';
import { type Attachment, attach } from './attach.js';
import { neverBackward } from './base/clock.js';
import type { OperatorError } from './base/operator-error.js';
import { createConnection } from './discord/gateway/connection.js';
import { type Limits, trackLimits } from './discord/gateway/limits.js';
import { unlessAborted, withRetries } from './discord/gateway/retries.js';
import type { Sharding } from './discord/gateway/shards.js';
import { inviteUrl } from './discord/setup/application.js';
import { registerCommands } from './discord/setup/registration.js';
import { definitions, type ServiceOptions } from './game-service.js';

const RECORDS_LOST =
  'The database is new, but this application has run the game before, so its records may have been lost. Set DATABASE_URL to the old database, or restore a backup. If this host wipes its disk at each deploy, use a lasting volume or a hosted database (see docs/hosting.md).';

export interface BotOptions extends ServiceOptions {
  readonly token: string;
  readonly apiUrl?: string | undefined;
  /** By default, the bot runs as many shards as Discord recommends. */
  readonly shards?: Sharding | undefined;
  /** Pass these in to see why a start is waiting. */
  readonly limits?: Limits | undefined;
  /** True if the database was created for this start. */
  readonly isNewDatabase?: boolean | undefined;
  /** Gives up on a start that is still retrying. */
  readonly signal?: AbortSignal | undefined;
}

export interface Bot extends Omit<Attachment, 'close'> {
  readonly inviteUrl: string;
  /** Resolves if Discord closes the connection for good. */
  readonly failed: Promise<OperatorError>;
  /** Disconnects, and finishes the interactions under way. The store is the caller's to close. */
  stop(): Promise<void>;
}

/** Runs the game on a client of its own, and keeps trying for as long as Discord cannot be reached. */
export function startBot(options: BotOptions): Promise<Bot> {
  const { token, shards, log, signal, apiUrl: api = DefaultRestOptions.api } = options;
  const { limits = trackLimits(log, neverBackward(options.now ?? Date.now)) } = options;
  let mayHaveLostRecords = options.isNewDatabase;
  function onListed(hasRunBefore: boolean): void {
    if (mayHaveLostRecords && hasRunBefore) log.warn(RECORDS_LOST);
    // A later try would find the commands that this one registers.
    mayHaveLostRecords = false;
  }

  /** Each try makes a new client, because discord.js destroys one whose login fails. */
  async function tryToStart(): Promise<Bot> {
    const connection = createConnection({ api, shards, limits, log });
    const { client, failed } = connection;
    let game: Attachment | undefined;
    const stop = async (): Promise<void> => void (await Promise.all([game?.close(), connection.close()]));

    try {
      // Registering first means that a set-up which Discord refuses spends none of the day's logins.
      const registering = registerCommands(client.rest.setToken(token), definitions, log, onListed);
      const { application, ids, changed, warnings } = await unlessAborted(registering, signal);
      game = attach(client, { ...options, limits, commandIds: ids });
      await unlessAborted(connection.login(token).then(game.started), signal);

      if (changed) log.info('Registered the commands.');
      for (const warning of warnings) log.warn(warning);
      return { ...game, inviteUrl: inviteUrl(application.id), failed, stop };
    } catch (error) {
      await stop();
      throw error;
    }
  }

  return withRetries(tryToStart, log, signal);
}
