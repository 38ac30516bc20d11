import { type DestinationStream, destination, type Logger } from 'pino';
import { prettyFactory } from 'pino-pretty';
import { redactingLog, type Secrets } from './redact.js';
import type { Settings } from './settings.js';

/** The standalone bot's log: readable on a terminal, and JSON elsewhere. */
export function createLog(
  settings: Pick<Settings, 'logLevel'> & Secrets,
  output: DestinationStream = standardOutput(),
): Logger {
  return redactingLog(settings.logLevel, () => settings, output);
}

/**
 * Lines are written synchronously, so that the last one before an exit is not lost. A line that cannot be
 * written, to a full disk or a closed pipe, is dropped, because the game matters more than its log.
 */
function standardOutput(): DestinationStream {
  const readable = prettyFactory({ ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' });
  // A stream that has failed would keep every later line in memory, so a new one takes its place.
  const open = (): DestinationStream =>
    destination({ sync: true }).on('error', () => {
      stream = open();
    });
  let stream = open();
  return { write: (line) => stream.write(process.stdout.isTTY ? readable(line) : line) };
}
