import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Client, createClient } from './client.js';
import { Install } from './constants.js';
import { createFaults, type Faults } from './faults.js';
import { createGateway, type Gateway } from './gateway.js';
import { fixedId, snowflakes } from './ids.js';
import { overwriteCommands } from './registry.js';
import { restListener } from './rest.js';
import { createRoutes } from './routes.js';
import type { Application, State } from './state.js';

export interface SandboxOptions extends Partial<Application> {
  readonly port?: number;
  readonly botName?: string;
  /** The clock that dates ids, and that expires an interaction token after 15 minutes. */
  readonly now?: () => number;
  /** How long the bot has to answer an interaction, by the real clock. Discord allows 3,000. */
  readonly answerWithinMs?: number;
  readonly heartbeatMs?: number;
  /** How many messages, interactions, requests and so on to remember, at least. By default, all. */
  readonly keep?: number;
  /** Commands that are registered already, as the body of a bulk overwrite. */
  readonly commands?: readonly object[];
}

export interface Sandbox
  extends Client,
    Pick<State, 'application' | 'bot' | 'events' | 'requests' | 'violations'>,
    Pick<Gateway, 'identifies' | 'connectedShards'> {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  /** The bot token that it started with. */
  readonly token: string;
  readonly fault: Faults['add'];
  readonly dropGateway: Gateway['drop'];
  readonly refuseGateway: Gateway['refuse'];
  stop(): Promise<void>;
}

/** Starts a Discord on the loopback interface, for the real discord.js client to log in to. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const state = createState(options);
  if (options.commands) overwriteCommands(state, options.commands);
  const faults = createFaults();
  // No idle time-out: closing a kept-alive connection as the bot reuses it would be a fault that nobody asked for.
  const server = createServer({ keepAliveTimeout: 0 }).listen(options.port ?? 0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const gateway = createGateway(state, server, `ws://${host}`, options.heartbeatMs ?? 41_250);
  server.on('request', restListener(state, createRoutes(`ws://${host}`), faults));

  const { application, bot, events, requests, violations } = state;
  return {
    ...createClient(state, gateway),
    apiUrl: `http://${host}/api`,
    token: application.token,
    application,
    bot,
    events,
    requests,
    violations,
    identifies: gateway.identifies,
    connectedShards: gateway.connectedShards,
    fault: faults.add,
    dropGateway: gateway.drop,
    refuseGateway: gateway.refuse,
    async stop() {
      for (const record of state.interactions.values()) record.settle({ failure: 'offline' });
      const closed = new Promise((resolve) => server.close(resolve));
      gateway.drop();
      server.closeAllConnections();
      await closed;
    },
  };
}

function createState(options: SandboxOptions): State {
  const { now = Date.now, botName = 'Sandbox Bot' } = options;
  const id = fixedId('application', 0);
  return {
    application: {
      // As in a real token, the first part is the bot's id.
      token: options.token ?? `${Buffer.from(id).toString('base64url')}.sandbox.${randomUUID()}`,
      guilds: options.guilds ?? 0,
      shards: options.shards ?? 1,
      integrationTypes: options.integrationTypes ?? [Install.server, Install.user],
      interactionsEndpointUrl: options.interactionsEndpointUrl ?? null,
    },
    bot: { id, name: botName, bot: true, locale: 'en-US', permissions: 0n },
    now,
    nextId: snowflakes(now),
    keep: options.keep ?? Infinity,
    answerWithinMs: options.answerWithinMs ?? 3000,
    events: new EventEmitter(),
    messages: new Map(),
    interactions: new Map(),
    requests: [],
    violations: [],
    pings: [],
    commands: [],
  };
}
