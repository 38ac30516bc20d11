import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import QuickLRU from 'quick-lru';
import { type Client, createClient } from './client.js';
import { Install } from './constants.js';
import type { Fault, Faults } from './faults.js';
import { createGateway, type Gateway } from './gateway.js';
import { fixedId, snowflakes } from './ids.js';
import { createUser } from './people.js';
import { overwriteCommands } from './registry.js';
import { restListener } from './rest.js';
import { createRoutes } from './routes.js';
import type { ApiRequest, Application, State } from './state.js';

export interface SandboxOptions extends Partial<Application> {
  readonly botName?: string;
  /** The clock that dates ids, and that expires an interaction token after 15 minutes. */
  readonly now?: () => number;
  /** How long the bot has to answer an interaction, by the real clock. Discord allows 3,000. */
  readonly answerWithinMs?: number;
  readonly heartbeatMs?: number;
  /**
   * How long each call takes, as in `() => 100 + Math.random() * 300`. Half passes before it takes effect,
   * and half after. By default, calls are answered at once.
   */
  readonly latencyMs?: (request: ApiRequest) => number;
  /** Closes an HTTP connection that is silent for this long, even in mid-call. By default, none is closed. */
  readonly idleTimeoutMs?: number;
  /** How many messages, interactions, requests and so on to remember, at least. By default, all. */
  readonly keep?: number;
  /** Commands that are registered already, as the body of a bulk overwrite. */
  readonly commands?: readonly object[];
}

export interface Sandbox
  extends Client,
    Pick<State, 'application' | 'token' | 'bot' | 'events' | 'requests' | 'violations'>,
    Gateway {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  /** Returns a function that lifts the fault. */
  fault(fault: Fault): () => void;
  /** Counts the TCP connections so far, those to the gateway included. */
  readonly connections: { readonly accepted: number };
  stop(): Promise<void>;
}

/** Starts a Discord on the loopback interface, for the real discord.js client to log in to. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const state = createState(options);
  if (options.commands) overwriteCommands(state, { body: options.commands });
  const faults: Faults = new Map();
  // Node's own idle time-out is off, because it announces itself in a header that the client would obey.
  const server = createServer({ keepAliveTimeout: 0 }).listen(0, '127.0.0.1');
  const connections = { accepted: 0 };
  server.on('connection', () => connections.accepted++);
  server.timeout = options.idleTimeoutMs ?? 0;
  await once(server, 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const gateway = createGateway(state, server, `ws://${host}`, options.heartbeatMs ?? 41_250);
  const routes = createRoutes(state.bot.id, `ws://${host}`);
  server.on('request', restListener(state, routes, faults, options.latencyMs));

  const { application, token, bot, events, requests, violations } = state;
  return {
    ...createClient(state, gateway),
    ...gateway,
    apiUrl: `http://${host}/api`,
    application,
    token,
    bot,
    events,
    requests,
    violations,
    fault(fault) {
      // A copy, so that one fault can be added twice.
      const added = { ...fault };
      faults.set(added, fault.times ?? 1);
      return () => void faults.delete(added);
    },
    connections,
    async stop() {
      for (const record of state.interactions.values()) record.settle({ failure: 'offline' });
      const closed = new Promise((resolve) => server.close(resolve));
      gateway.dropGateway();
      server.closeAllConnections();
      await closed;
    },
  };
}

function createState(options: SandboxOptions): State {
  const { now = Date.now, botName = 'Sandbox Bot', keep = Infinity } = options;
  const id = fixedId('application', 0);
  return {
    // As in a real token, the first part is the bot's id.
    token: `${Buffer.from(id).toString('base64url')}.sandbox.${randomUUID()}`,
    application: {
      guilds: options.guilds ?? 0,
      shards: options.shards ?? 1,
      integrationTypes: options.integrationTypes ?? [Install.server, Install.user],
      interactionsEndpointUrl: options.interactionsEndpointUrl ?? null,
    },
    bot: createUser({ id, name: botName, bot: true }),
    now,
    nextId: snowflakes(now),
    keep,
    answerWithinMs: options.answerWithinMs ?? 3000,
    events: new EventEmitter(),
    users: new Map(),
    roles: new Map(),
    places: new Map(),
    nonces: new QuickLRU({ maxSize: keep }),
    followUpTimes: new Map(),
    messages: new QuickLRU({ maxSize: keep }),
    interactions: new QuickLRU({ maxSize: keep }),
    requests: [],
    violations: [],
    pings: [],
    commands: [],
  };
}
