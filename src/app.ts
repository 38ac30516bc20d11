import { EventEmitter } from 'node:events';
import { z } from 'zod';
import type { AttachOptions, DiscordClient, Emit, Rps, RpsEvents, RpsOptions } from './api.js';
import { type Attachment, attach } from './attach.js';
import { forBulkRegistration } from './discord/setup/registration.js';
import { definitions } from './game-service.js';
import { forwardingLog } from './host/redact.js';
import { DEFAULTS } from './host/settings.js';
import { watchStore } from './host/store-watch.js';
import { MAX_TURN_SECONDS } from './referee/documents/messages.js';
import { openStore } from './store/open.js';

export type {
  AttachOptions,
  ChampionResult,
  DiscordClient,
  GroupResult,
  Logger,
  MatchResult,
  Rps,
  RpsEvents,
  RpsOptions,
} from './api.js';

const method = z.function();
const quiet = (): void => {};

const optionsSchema = z.strictObject({
  databaseUrl: z
    .string()
    .regex(/^(sqlite|rediss?):\/\/./i, 'expected sqlite://<path>, redis://<host> or rediss://<host>')
    .default(DEFAULTS.databaseUrl),
  turnSeconds: z.int().min(1).max(MAX_TURN_SECONDS).default(DEFAULTS.turnSeconds),
  rateLimit: z.int().min(0).default(DEFAULTS.rateLimit),
  logger: z.object({ debug: method, info: method, warn: method, error: method }).optional(),
});
const attachSchema = z.strictObject({ register: z.boolean().default(true) });

/** Opens the database, and gives a game that is ready to attach to a discord.js client. */
export async function createRps(options: RpsOptions = {}): Promise<Rps> {
  const { databaseUrl, turnSeconds, rateLimit } = parseOptions('createRps', optionsSchema, options);
  const logger = options.logger ?? { ...console, debug: quiet, info: quiet };
  let attached: { client: DiscordClient; game: Attachment } | undefined;
  let closing: Promise<void> | undefined;

  const log = forwardingLog(logger, () => ({ databaseUrl, token: attached?.client.token ?? undefined }));
  const store = await openStore(databaseUrl);
  for (const warning of store.warnings) log.warn(warning);
  const storeWatch = watchStore(store, databaseUrl, log);

  const events = new EventEmitter<RpsEvents>();
  // EventEmitter's own `emit` would stop at the first listener that throws.
  const emit: Emit = (event, ...args) => {
    for (const listener of events.rawListeners<keyof RpsEvents>(event)) {
      new Promise((resolve) => resolve(Reflect.apply(listener, events, args))).catch((error) =>
        log.error({ err: error }, `A listener for "${event}" failed.`),
      );
    }
  };

  return Object.assign(events, {
    commands: definitions.map(forBulkRegistration),
    attach(client: DiscordClient, attachOptions: AttachOptions = {}) {
      if (closing) throw new Error('This game has been closed: call createRps for a new one.');
      if (attached) throw new Error('This game is already attached to a client: call attach only once.');
      if (!client?.ws?.shards || !client.rest) throw new TypeError('attach needs a discord.js 14 Client.');
      const { register } = parseOptions('attach', attachSchema, attachOptions);
      attached = { client, game: attach(client, { store, log, turnSeconds, rateLimit, register, emit }) };
    },
    close() {
      storeWatch.stop();
      closing ??= Promise.resolve(attached?.game.close()).finally(() => store.close());
      return closing;
    },
  });
}

/** The error never repeats a value, because a database address can hold a password. */
function parseOptions<T>(caller: string, schema: z.ZodType<T>, options: unknown): T {
  const { data, error } = schema.safeParse(options);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'options'}: ${message}`);
  throw new TypeError(`${caller} was given a wrong option. ${faults.join('; ')}.`);
}
