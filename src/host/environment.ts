import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { codeOf } from '../base/code-of.js';
import { OperatorError } from '../base/operator-error.js';

export const SETTING_NAMES: readonly string[] = [
  'DISCORD_TOKEN',
  'DISCORD_API_URL',
  'DATABASE_URL',
  'LOG_LEVEL',
  'PORT',
  'RPS_BACKUP_DIR',
  'RPS_BACKUP_KEEP',
  'RPS_HTTP_HOST',
  'RPS_HTTP_PORT',
  'RPS_RATE_LIMIT',
  'RPS_SHARD_COUNT',
  'RPS_SHARD_IDS',
  'RPS_TESTING_MODE',
  'RPS_TURN_SECONDS',
];

type Variables = Readonly<Record<string, string | undefined>>;

/** A symbol, so that no variable can have this name. */
const SOURCES = Symbol('sources');

export type Environment = Variables & { readonly [SOURCES]?: string };

/** The process's variables over those of `.env`. Nothing is copied into `process.env`. */
export function readEnvironment(file = resolve('.env'), variables: Variables = process.env): Environment {
  // Compose and hosts' dashboards pass an unset variable on as an empty one.
  const given = Object.fromEntries(Object.entries(variables).filter(([, value]) => unquote(value)));
  const saved = existsSync(file) ? readEnvFile(file) : undefined;
  return { ...saved, ...given, [SOURCES]: describeSources(file, saved, given) };
}

/** Which file was read, which names it sets, and which come from the environment. It repeats no value. */
export function sourcesOf(environment: Environment = readEnvironment()): string {
  return environment[SOURCES] ?? 'The settings come from the environment.';
}

/** Where one setting's value comes from. */
export function sourceOf(name: string): string {
  if (unquote(process.env[name])) return `${name} from the environment`;
  return unquote(readEnvironment()[name]) ? `${name} from ${resolve('.env')}` : `${name} is not set`;
}

function describeSources(file: string, saved: Variables | undefined, given: Variables): string {
  const list = (names: string[]): string => names.join(', ') || 'no setting';
  const fromEnvironment = `The environment gives ${list(SETTING_NAMES.filter((name) => given[name]))}.`;
  if (!saved) return `There is no file ${file}. ${fromEnvironment}`;
  const withRemark = (name: string): string => {
    if (!SETTING_NAMES.includes(name)) return `${name} (not a setting of this bot)`;
    return given[name] ? `${name} (overridden by the environment)` : name;
  };
  const found = Object.keys(saved).filter((name) => saved[name]);
  return `Read ${file}, which gives ${list(found.map(withRemark))}. ${fromEnvironment}`;
}

function readEnvFile(file: string): Variables {
  // PowerShell's `>` saves UTF-16, which this recognises by its byte-order mark.
  const text = legacyHookDecode(readBytes(file));
  if (text.includes('\0')) {
    throw new OperatorError(`${file} looks like UTF-16 without a byte-order mark: save it as UTF-8.`);
  }
  return Object.fromEntries(
    Object.entries(parse(text)).map(([name, value]) => [name, keepBackslashes(value)]),
  );
}

function readBytes(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new OperatorError(
      `${file} cannot be read (${codeOf(error)}): make it a file that this user may read.`,
    );
  }
}

/** Between double quotes dotenv turns the `\r` of `C:\rps.db` into a line break, which no setting can hold. */
function keepBackslashes(value: string): string {
  return value.replaceAll('\r', '\\r').replaceAll('\n', '\\n');
}

/** `docker run --env-file` and cmd's `set` keep the quotes, and a word processor curls them. */
export function unquote(text = ''): string {
  return text
    .trim()
    .replace(/^["'“‘](.*)["'”’]$/, '$1')
    .trim();
}

/** discord.js has no option that sends the gateway through a proxy, and answers alone are of no use. */
export function proxyWarning(variables = process.env): string | undefined {
  if (!variables.HTTPS_PROXY && !variables.https_proxy) return undefined;
  return 'HTTPS_PROXY is set, but the bot does not use it: it needs a direct connection to Discord.';
}
