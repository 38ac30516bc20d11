import { OperatorError } from '../base/operator-error.js';
import type { Damage } from './types.js';

/** The backend failed or did not answer. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
  /** True for a commit whose answer never came: it may have landed, or may yet. */
  readonly mayHaveCommitted: boolean;

  constructor(message: string, options: { cause?: unknown; mayHaveCommitted?: boolean } = {}) {
    super(message, { cause: options.cause });
    this.mayHaveCommitted = options.mayHaveCommitted ?? false;
  }
}

/** A query or commit ran into a corrupt page of SQLite. It wrote nothing, and is no outage: other pages still work. */
export class CorruptPageError extends Error {
  override readonly name = 'CorruptPageError';
  override readonly message = `The database has a corrupt page: ${DAMAGE_REMEDY}.`;
}

/** A document does not fit its collection. */
export class InvalidDocumentError extends Error implements Damage {
  override readonly name = 'InvalidDocumentError';
  readonly key: string;
  readonly reason: string;

  constructor(key: string, reason: string) {
    super(`${key} ${reason}`);
    this.key = key;
    this.reason = reason;
  }
}

export const noDataAt = (location: string): OperatorError =>
  new OperatorError(
    `There is no rps-bot data at ${location}: set DATABASE_URL to the one that the bot uses.`,
  );

/** The one cure for any damage. It leaves the damaged database as it is. */
export const DAMAGE_REMEDY =
  'stop the bot, run "rps-bot backup --skip-damaged rescued.jsonl", set DATABASE_URL to a new database, and run "rps-bot restore rescued.jsonl"';
