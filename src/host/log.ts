import { type DestinationStream, destination, type Logger, pino, stdSerializers } from 'pino';
import { build as readable } from 'pino-pretty';
import { REDACTED, redactor, type Secrets } from './redact.js';
import type { Settings } from './settings.js';

/** A failed request's body is left out with the secrets: it can hold a player's hidden move. */
const SECRET_FIELD = /token$|^(authorization|password|requestBody)$/i;

/** Readable on a terminal, JSON elsewhere. Each finished line is redacted, so no caller can forget to. */
export function createLog(
  settings: Pick<Settings, 'logLevel'> & Secrets,
  output: DestinationStream = standardOutput(),
): Logger {
  const redact = redactor(settings);
  const clean = (field: string, value: unknown): unknown => {
    if (SECRET_FIELD.test(field)) return REDACTED;
    return typeof value === 'string' ? redact(value) : value;
  };
  return pino(
    {
      level: settings.logLevel,
      serializers: { err: stdSerializers.errWithCause, error: stdSerializers.errWithCause },
      hooks: { streamWrite: (line) => `${JSON.stringify(JSON.parse(line), clean)}\n` },
    },
    output,
  );
}

/** Written synchronously, so that the last line before an exit is not lost. */
function standardOutput(): DestinationStream {
  if (!process.stdout.isTTY) return destination({ sync: true });
  return readable({ destination: process.stdout, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' });
}
