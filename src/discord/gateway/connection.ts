import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIInteraction,
  Client,
  Events,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  Options,
} from 'discord.js';
import type { Logger } from 'pino';
import type { OperatorError } from '../../base/operator-error.js';
import { SECOND } from '../../base/time.js';
import { superviseGateway } from './gateway.js';
import { fatalClose, unlessAborted } from './retries.js';
import type { Shards } from './shards.js';
import type { Uptime } from './uptime.js';

/** On a dead network, closing a connection politely takes half a minute. */
const LONGEST_GOODBYE = SECOND;

export interface ConnectionOptions {
  readonly token: string;
  readonly api: string;
  readonly shards: Shards;
  readonly uptime: Uptime;
  readonly log: Logger;
  readonly signal: AbortSignal | undefined;
  readonly onInteraction: (interaction: APIInteraction, shardId: number) => void;
}

export interface Connection {
  /** Resolves if Discord closes the connection for good. */
  readonly failed: Promise<OperatorError>;
  isAlive(shardId: number): Promise<boolean>;
  close(): Promise<void>;
}

/** Logs in, and resolves once every shard has been ready. A shard that drops reconnects by itself. */
export async function connect(options: ConnectionOptions): Promise<Connection> {
  const { shards, uptime, log, signal } = options;
  const ready = new Set<number>();
  const gateway = superviseGateway(shards.count, log, (shardId) => {
    if (ready.has(shardId)) uptime.heardFrom(shardId);
  });
  const client = new Client({
    intents: [],
    shards: shards.ids,
    shardCount: shards.count,
    rest: { api: options.api },
    ws: gateway.options,
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: 0, GuildMemberManager: 0 }),
  });

  // The raw event, because discord.js holds its own back until every shard is ready: longer than 3 seconds.
  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction, shardId: number) => {
    uptime.heardFrom(shardId);
    options.onInteraction(interaction, shardId);
  });
  // discord.js would go on to build objects of its own from each, at a tenth of the whole cost of a press.
  // It has no option against that, so this reaches into it.
  Reflect.get(client, 'actions').InteractionCreate.handle = () => {};
  // It would also keep a stub of every server listed at login, which the bot never looks at.
  client.ws.on(GatewayDispatchEvents.Ready, (login: GatewayReadyDispatchData) => {
    login.guilds = [];
  });
  const allReady = new Promise<undefined>((resolve) => {
    for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed]) {
      client.ws.on(event, (_: unknown, shardId: number) => {
        log.debug({ shardId }, 'Connected to Discord.');
        uptime.heardFrom(shardId);
        if (ready.add(shardId).size === shards.ids.length) resolve(undefined);
      });
    }
  });
  client.on(Events.ShardReconnecting, (shardId) => {
    if (ready.delete(shardId)) log.info({ shardId }, 'Reconnecting to Discord.');
    uptime.lost(shardId);
  });
  const failed = new Promise<OperatorError>((resolve) => {
    client.on(Events.ShardDisconnect, ({ code }, shardId) => {
      uptime.lost(shardId);
      resolve(fatalClose(code));
    });
  });
  client.on(Events.ShardError, (error, shardId) => log.debug({ err: error, shardId }, 'Gateway error.'));
  client.on(Events.Error, (error) => log.error({ err: error }, 'discord.js reported an error.'));

  async function close(): Promise<void> {
    ready.clear();
    client.ws.removeAllListeners();
    const destroyed = gateway.close().then(() => client.destroy());
    await Promise.race([destroyed, sleep(LONGEST_GOODBYE)]);
  }

  try {
    await unlessAborted(client.login(options.token), signal);
    const refusal = await unlessAborted(Promise.race([allReady, failed]), signal);
    if (refusal) throw refusal;
    return { failed, isAlive: gateway.isAlive, close };
  } catch (error) {
    await close();
    throw error;
  }
}
