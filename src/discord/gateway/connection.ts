import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Events, GatewayDispatchEvents, Options } from 'discord.js';
import { Agent } from 'undici';
import type { Logger } from '../../base/logger.js';
import type { OperatorError } from '../../base/operator-error.js';
import { SECOND } from '../../base/time.js';
import type { Limits } from './limits.js';
import { superviseReconnects } from './reconnects.js';
import { fatalClose } from './retries.js';
import type { Sharding } from './shards.js';

/** On a dead network, closing a connection politely takes half a minute. */
const LONGEST_CLOSE = SECOND;
/** By default an idle connection is closed after 4 seconds, so each press on a quiet bot waits for a new one. */
const KEEP_ALIVE = 90 * SECOND;

interface ConnectionOptions {
  readonly api: string;
  readonly shards: Sharding | undefined;
  readonly limits: Limits;
  readonly log: Logger;
}

export interface Connection {
  readonly client: Client;
  /** Resolves if Discord closes the connection for good. */
  readonly failed: Promise<OperatorError>;
  /** Resolves once every shard has been ready. A shard that drops reconnects by itself. */
  login(token: string): Promise<void>;
  close(): Promise<void>;
}

/** Makes the standalone bot's client. */
export function createConnection({ api, shards, limits, log }: ConnectionOptions): Connection {
  const reconnects = superviseReconnects(log);
  const client = new Client({
    // Interactions arrive without any intent.
    intents: [],
    shards: shards ? (shards.ids ?? [...Array(shards.count).keys()]) : 'auto',
    shardCount: shards?.count ?? 1,
    rest: { api, agent: new Agent({ keepAliveTimeout: KEEP_ALIVE }), ...limits.restOptions },
    ws: reconnects.options,
    // The game reads all that it needs from each interaction.
    makeCache: Options.cacheWithLimits({ MessageManager: 0, UserManager: 0, GuildMemberManager: 0 }),
  });

  const ready = new Set<number>();
  const allReady = new Promise<undefined>((resolve) => {
    for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed]) {
      client.ws.on(event, (_: unknown, shardId: number) => {
        log.debug({ shardId }, 'Connected to Discord.');
        if (ready.add(shardId).size === client.ws.shards.size) resolve(undefined);
      });
    }
  });
  client.on(Events.ShardReconnecting, (shardId) => {
    if (ready.delete(shardId)) log.info({ shardId }, 'Reconnecting to Discord.');
  });
  const failed = new Promise<OperatorError>((resolve) => {
    client.on(Events.ShardDisconnect, ({ code }) => resolve(fatalClose(code)));
  });
  client.on(Events.ShardError, (error, shardId) => log.debug({ err: error, shardId }, 'Gateway error.'));
  client.on(Events.Error, (error) => log.error({ err: error }, 'discord.js reported an error.'));

  return {
    client,
    failed,
    async login(token) {
      await client.login(token);
      const refusal = await Promise.race([allReady, failed]);
      if (refusal) throw refusal;
    },
    async close() {
      ready.clear();
      const destroyed = reconnects.close().then(() => client.destroy());
      await Promise.race([destroyed, sleep(LONGEST_CLOSE)]);
    },
  };
}
