import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteraction,
  Client,
  DiscordAPIError,
  DiscordjsError,
  DiscordjsErrorCodes,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  Options,
} from 'discord.js';
import type { Logger } from 'pino';
import { MINUTE, SECOND } from '../rules/time.js';
import { OperatorError } from '../text/operator-error.js';
import type { Uptime } from './uptime.js';

const LONGEST_BACK_OFF = MINUTE;

export interface Sharding {
  readonly count: number;
  /** This process's shards; all of them by default. */
  readonly ids?: readonly number[] | undefined;
}

export interface ConnectionOptions {
  readonly token: string;
  readonly api: string;
  readonly shards: Required<Sharding> & { readonly ids: readonly number[] };
  readonly uptime: Uptime;
  readonly log: Logger;
  readonly signal: AbortSignal | undefined;
  readonly onInteraction: (interaction: APIInteraction, shardId: number) => void;
  readonly onFatal: (error: OperatorError) => void;
}

/** Logs in, and resolves once every shard is ready. From then on discord.js reconnects by itself. */
export async function connect(options: ConnectionOptions): Promise<Client> {
  const { shards, uptime, log, signal } = options;
  const client = new Client({
    intents: [],
    shards: shards.ids,
    shardCount: shards.count,
    rest: { api: options.api },
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: 0, GuildMemberManager: 0 }),
  });
  let fatal: OperatorError | undefined;

  // The raw event, because discord.js holds its own back until every shard is ready: longer than 3 seconds.
  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction, shardId: number) => {
    uptime.heardFromDiscord();
    options.onInteraction(interaction, shardId);
  });
  for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed]) {
    client.ws.on(event, (_: unknown, shardId: number) => {
      uptime.shardUp(shardId);
      log.debug({ shardId }, 'Connected to Discord.');
    });
  }
  client.on(Events.ShardReconnecting, (shardId) => {
    if (uptime.isConnected(shardId) && client.isReady()) log.info({ shardId }, 'Reconnecting to Discord.');
    uptime.shardDown(shardId);
  });
  client.on(Events.ShardDisconnect, ({ code }, shardId) => {
    uptime.shardDown(shardId);
    fatal = fatalClose(code);
    if (client.isReady()) options.onFatal(fatal);
  });
  client.on(Events.ShardError, (error, shardId) => log.debug({ err: error, shardId }, 'Gateway error.'));
  client.on(Events.Error, (error) => log.error({ err: error }, 'discord.js reported an error.'));

  try {
    await unlessAborted(client.login(options.token), signal);
    return client;
  } catch (error) {
    await client.destroy();
    throw fatal ?? error;
  }
}

/** Tries until Discord can be reached. What no retry can mend is thrown as one sentence. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  log: Logger,
  signal?: AbortSignal,
): Promise<T> {
  for (let wait = SECOND; ; wait = Math.min(wait * 2, LONGEST_BACK_OFF)) {
    try {
      return await unlessAborted(attempt(), signal);
    } catch (error) {
      signal?.throwIfAborted();
      const hopeless = asOperatorError(error);
      if (hopeless) throw hopeless;
      const reason = error instanceof Error ? error.message : String(error);
      log.warn({ reason }, `Discord cannot be reached. Trying again in ${wait / SECOND} s.`);
      await sleep(wait, undefined, { signal });
    }
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

function asOperatorError(error: unknown): OperatorError | undefined {
  if (error instanceof OperatorError) return error;
  if (error instanceof DiscordjsError && error.code === DiscordjsErrorCodes.TokenInvalid) return badToken();
  if (!(error instanceof DiscordAPIError)) return undefined;
  if (error.status === 401) return badToken();
  const reason = error.message.replaceAll('\n', ' ');
  return new OperatorError(
    `Discord refused to set the bot up (${error.status}, ${reason}): check DISCORD_TOKEN and DISCORD_API_URL, or run "rps-bot doctor".`,
  );
}

function fatalClose(code: number): OperatorError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired) {
    return new OperatorError(
      `Discord refused the bot's shards (close code ${code}): raise RPS_SHARD_COUNT, or unset it and restart.`,
    );
  }
  return new OperatorError(
    `Discord closed the connection for good (close code ${code}): upgrade the bot and restart it.`,
  );
}

function badToken(): OperatorError {
  return new OperatorError(
    'Discord does not accept DISCORD_TOKEN: press Reset Token under Bot in the Developer Portal, and set the new one.',
  );
}
