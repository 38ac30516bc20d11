import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { OperatorError } from '../base/operator-error.js';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The process's variables over those of `.env`. Nothing is copied into `process.env`. */
export function readEnvironment(file = '.env', variables: Environment = process.env): Environment {
  // PowerShell's `>` saves UTF-16, which this recognises by its byte-order mark.
  const text = legacyHookDecode(readIfThere(file));
  if (text.includes('\0')) {
    throw new OperatorError(
      `${resolve(file)} looks like UTF-16 without a byte-order mark: save it as UTF-8.`,
    );
  }
  const saved = Object.entries(parse(text));
  return {
    ...Object.fromEntries(saved.map(([name, value]) => [name, keepBackslashes(value)])),
    // Compose and hosts' dashboards pass an unset variable on as an empty one.
    ...Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  };
}

function readIfThere(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : error;
    if (code === 'ENOENT') return Buffer.alloc(0);
    throw new OperatorError(
      `${resolve(file)} cannot be read (${code}): make it a file that this user may read.`,
    );
  }
}

/** Between double quotes dotenv turns the `\r` of `C:\rps.db` into a line break, which no setting can hold. */
function keepBackslashes(value: string): string {
  return value.replaceAll('\r', '\\r').replaceAll('\n', '\\n');
}
