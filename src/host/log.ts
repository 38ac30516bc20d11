import { type DestinationStream, destination, type Logger } from 'pino';
import { build as readable } from 'pino-pretty';
import { redactingLog, type Secrets } from './redact.js';
import type { Settings } from './settings.js';

/** The standalone bot's log: readable on a terminal, and JSON elsewhere. */
export function createLog(
  settings: Pick<Settings, 'logLevel'> & Secrets,
  output: DestinationStream = standardOutput(),
): Logger {
  return redactingLog(settings.logLevel, () => settings, output);
}

/** Written synchronously, so that the last line before an exit is not lost. */
function standardOutput(): DestinationStream {
  if (!process.stdout.isTTY) return destination({ sync: true });
  return readable({ destination: process.stdout, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' });
}
