import { z } from 'zod';
import { OperatorError } from '../base/operator-error.js';
import { MAX_TURN_SECONDS } from '../referee/documents/messages.js';
import { KNOWN_ADDRESSES } from '../store/address.js';
import { commentMistake, pathMistake } from '../store/mistyped-path.js';
import { type Environment, readEnvironment, sourcesOf, unquote } from './environment.js';
import { TOKEN_SOURCE, tokenMistake, unwrapToken } from './token.js';

const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const MAX_SHARDS = 65_536;
const DEFAULT_BACKUPS_KEPT = 7;

/** The library has the same defaults as the bot. */
export const DEFAULTS = {
  databaseUrl: 'sqlite://data/rps-bot.db',
  turnSeconds: 300,
  rateLimit: 300,
} as const;

/** All that the demo reads: nothing here can lead it to Discord or to real records. */
export interface DemoSettings {
  readonly turnSeconds: number;
  readonly testing: boolean;
  readonly logLevel: (typeof LOG_LEVELS)[number];
}

export interface HttpSettings {
  readonly port: number;
  /** Undefined means every interface. */
  readonly host: string | undefined;
  readonly metrics: boolean;
}

export interface Settings extends DemoSettings {
  /** Only `start` and `doctor` need one: see `requireToken`. */
  readonly token: string | undefined;
  readonly databaseUrl: string;
  readonly apiUrl: string | undefined;
  /** How many interactions one user may send in a minute, or 0 for no limit. */
  readonly rateLimit: number;
  readonly shards: { readonly count: number; readonly ids?: readonly number[] } | undefined;
  readonly http: HttpSettings | undefined;
  /** The folder for the daily backups, and how many of them stay there. */
  readonly backups: { readonly dir: string; readonly keep: number } | undefined;
}

/**
 * A parser, the words that finish "NAME must be …", and a search for a mistake that has better words than those.
 * By default the search is for a comment.
 */
type Format<T> = readonly [
  schema: z.ZodType<T, string>,
  expected: string,
  findMistake?: (text: string) => string | undefined,
];

const TOKEN: Format<string> = [
  z
    .string()
    .transform(unwrapToken)
    .pipe(z.string().regex(/^[!-~]+$/)),
  `${TOKEN_SOURCE}, copied whole and with no spaces`,
  (text) => commentMistake(text) ?? tokenMistake(text),
];
const DATABASE_URL: Format<string> = [
  z.union([
    z.string().regex(/^sqlite:\/\/./),
    z.url({ protocol: /^(rediss?|postgres(ql)?)$/, hostname: /./ }),
  ]),
  KNOWN_ADDRESSES,
  // The store checks a path when it opens it, for the library's sake too.
  (text) => (text.startsWith('sqlite://') ? undefined : commentMistake(text)),
];
const API_URL: Format<string> = [
  // discord.js adds the version itself.
  z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/(\/v\d+)?\/*$/, '')),
  'an http:// or https:// address such as https://discord.com/api',
];
const SWITCH: Format<boolean> = [z.stringbool(), 'true or false'];
const LOG_LEVEL: Format<DemoSettings['logLevel']> = [
  z.string().toLowerCase().pipe(z.enum(LOG_LEVELS)),
  `one of ${LOG_LEVELS.join(', ')}`,
];
const HOST: Format<string> = [
  z.union([z.ipv6(), z.hostname()]),
  'an address such as 127.0.0.1 or 0.0.0.0, with no port',
];
const FOLDER: Format<string> = [z.string(), 'a folder', pathMistake];
const PORT = wholeNumber(1, 65_535);

/** Throws an OperatorError that names the first variable which is wrong. */
export function loadSettings(environment: Environment = readEnvironment()): Settings {
  return {
    token: read(environment, 'DISCORD_TOKEN', TOKEN),
    databaseUrl: loadDatabaseUrl(environment),
    apiUrl: read(environment, 'DISCORD_API_URL', API_URL),
    ...loadDemoSettings(environment),
    rateLimit: read(environment, 'RPS_RATE_LIMIT', wholeNumber(0, 1_000_000)) ?? DEFAULTS.rateLimit,
    shards: readShards(environment),
    http: readHttp(environment),
    backups: readBackups(environment),
  };
}

export function loadDatabaseUrl(environment: Environment = readEnvironment()): string {
  return read(environment, 'DATABASE_URL', DATABASE_URL) ?? DEFAULTS.databaseUrl;
}

export function loadDemoSettings(environment: Environment = readEnvironment()): DemoSettings {
  return {
    turnSeconds:
      read(environment, 'RPS_TURN_SECONDS', wholeNumber(1, MAX_TURN_SECONDS)) ?? DEFAULTS.turnSeconds,
    testing: read(environment, 'RPS_TESTING_MODE', SWITCH) ?? false,
    logLevel: read(environment, 'LOG_LEVEL', LOG_LEVEL) ?? 'info',
  };
}

export function requireToken({ token }: Settings): string {
  if (token !== undefined) return token;
  throw new OperatorError(
    `DISCORD_TOKEN is not set: give .env one line DISCORD_TOKEN=<token>, with ${TOKEN_SOURCE}. ${sourcesOf()}`,
  );
}

function readShards(environment: Environment): Settings['shards'] {
  const count = read(environment, 'RPS_SHARD_COUNT', wholeNumber(1, MAX_SHARDS));
  const ids = read(environment, 'RPS_SHARD_IDS', shardIds(count ?? MAX_SHARDS));
  if (count !== undefined) return ids ? { count, ids } : { count };
  if (ids === undefined) return undefined;
  throw new OperatorError(
    'RPS_SHARD_IDS needs RPS_SHARD_COUNT: set that to the number of shards in all processes together.',
  );
}

function readHttp(environment: Environment): Settings['http'] {
  const host = read(environment, 'RPS_HTTP_HOST', HOST);
  const port = read(environment, 'RPS_HTTP_PORT', PORT);
  if (port !== undefined) return { port, host: host ?? '127.0.0.1', metrics: true };
  // A container host that sets PORT shows it to the world, so the metrics stay off it.
  const publicPort = read(environment, 'PORT', PORT);
  return publicPort === undefined ? undefined : { port: publicPort, host, metrics: false };
}

function readBackups(environment: Environment): Settings['backups'] {
  const dir = read(environment, 'RPS_BACKUP_DIR', FOLDER);
  const keep = read(environment, 'RPS_BACKUP_KEEP', wholeNumber(1, 10_000)) ?? DEFAULT_BACKUPS_KEPT;
  return dir === undefined ? undefined : { dir, keep };
}

/** The error never repeats the value, which may be a secret on the wrong line. */
function read<T>(environment: Environment, name: string, format: Format<T>): T | undefined {
  const [schema, expected, findMistake = commentMistake] = format;
  const text = unquote(environment[name]);
  if (text === '') return undefined;
  const mistake = findMistake(text);
  if (mistake) throw new OperatorError(`${name} ${mistake}. ${sourcesOf(environment)}`);
  const result = schema.safeParse(text);
  if (result.success) return result.data;
  throw new OperatorError(`${name} must be ${expected}. ${sourcesOf(environment)}`);
}

function wholeNumber(min: number, max: number): Format<number> {
  const schema = z.string().regex(/^\d+$/).transform(Number).pipe(z.number().min(min).max(max));
  return [schema, `a whole number from ${min} to ${max}`];
}

function shardIds(count: number): Format<number[]> {
  const expand = (range: string): number[] => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return last < count ? Array.from({ length: last - first + 1 }, (_, step) => first + step) : [];
  };
  const schema = z
    .string()
    .regex(/^\d+(\s*-\s*\d+)?(\s*,\s*\d+(\s*-\s*\d+)?)*$/)
    .transform((text) => text.split(',').map(expand))
    .refine((ranges) => ranges.every((ids) => ids.length > 0))
    .transform((ranges) => [...new Set(ranges.flat())].sort((a, b) => a - b));
  return [
    schema,
    `shard numbers from 0 to ${count - 1} (below RPS_SHARD_COUNT), written like 0 or 0,1 or 0-3`,
  ];
}
