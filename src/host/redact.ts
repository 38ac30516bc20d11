import { unescape as percentDecode } from 'node:querystring';
import { type DestinationStream, type Logger as Pino, pino, stdSerializers } from 'pino';
import type { Logger } from '../base/logger.js';

export interface Secrets {
  readonly token?: string | undefined;
  readonly databaseUrl?: string;
}

const REDACTED = '[redacted]';

/** A failed request's body is left out with the secrets, because it can hold a player's hidden move. */
const SECRET_FIELD = /token$|^(authorization|password|requestBody)$/i;

/** The first group of each match is kept, and the rest is redacted. */
const SECRET_SHAPES = [
  // The address of an interaction's answer holds its token.
  /(\/(?:interactions|webhooks)\/\d+\/)[^/?\s"']+/g,
  // Every interaction token opens with "interaction:" in Base64.
  /()aW50ZXJhY3Rpb246[\w-]+/g,
  /((?:rediss?|postgres(?:ql)?):\/\/[^:/\s]*:)\S+(?=@)/g,
];

/** Redacts each finished line, so that no caller can forget to. */
export function redactingLog(level: string, secrets: () => Secrets, output: DestinationStream): Pino {
  function streamWrite(line: string): string {
    const redact = redactor(secrets());
    const clean = (field: string, value: unknown): unknown => {
      if (SECRET_FIELD.test(field)) return REDACTED;
      return typeof value === 'string' ? redact(value) : value;
    };
    return `${JSON.stringify(JSON.parse(line), clean)}\n`;
  }
  const serializers = { err: stdSerializers.errWithCause, error: stdSerializers.errWithCause };
  return pino({ level, serializers, hooks: { streamWrite } }, output);
}

/** Passes each line to a host's logger once it has been redacted. */
export function forwardingLog(logger: Logger, secrets: () => Secrets): Pino {
  async function forward(line: string): Promise<void> {
    const { level, msg, time, pid, hostname, ...details } = JSON.parse(line);
    const method =
      (['debug', 'info', 'warn'] as const).find((name) => pino.levels.values[name] === level) ?? 'error';
    return Object.keys(details).length > 0 ? logger[method](details, msg) : logger[method](msg);
  }
  // A logger that fails must not fail the game, and there is nowhere else to report it.
  return redactingLog('debug', secrets, { write: (line) => void forward(line).catch(() => {}) });
}

/** Makes a function that takes the bot's token, interaction tokens and the database's password out of a text. */
function redactor({ token, databaseUrl = '' }: Secrets): (text: string) => string {
  const password = secretPasswordIn(databaseUrl);
  const known = [token ?? '', password, percentDecode(password)].filter((secret) => secret !== '');
  return (text) => {
    const shaped = SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${REDACTED}`), text);
    return known.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), shaped);
  };
}

/** A password such as `postgres` also stands in the rest of the address, and blanking it there would give it away. */
function secretPasswordIn(databaseUrl: string): string {
  if (!URL.canParse(databaseUrl)) return '';
  const { protocol, username, password, host, pathname } = new URL(databaseUrl);
  return [protocol, username, host, pathname].some((part) => part.includes(password)) ? '' : password;
}
