import { appendFileSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { refuseIfBundled } from '../../base/bundled.js';
import { startDeadline } from '../../base/deadline.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { CorruptPageError, StoreError } from '../errors.js';

export type Database = DatabaseSyncInstance;

export const IN_MEMORY = ':memory:';

/** "RPSB", in the file's header, tells our databases from other programs'. */
const APPLICATION_ID = 0x52505342;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS documents (key TEXT PRIMARY KEY, value TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS entries (
    name TEXT, score INTEGER, member TEXT, PRIMARY KEY (name, score, member)
  ) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS tallies (
    name TEXT, score INTEGER, members INTEGER NOT NULL, PRIMARY KEY (name, score)
  ) WITHOUT ROWID;
  PRAGMA application_id = ${APPLICATION_ID};
`;

const SQLITE_BUSY = 5;
const SQLITE_IOERR = 10;
const SQLITE_CORRUPT = 11;
const SQLITE_FULL = 13;
const SQLITE_NOTADB = 26;
const MAX_BACKOFF_MS = 40;
/** An emptied write-ahead log is cut back to this length. */
const LOG_BYTES_KEPT = 5_000_000;

export async function openDatabase(path: string, { create }: { create: boolean }): Promise<Database> {
  if (!create && !(existsSync(path) && statSync(path).size > 0)) {
    throw new OperatorError(
      `There is no database at ${path}: set DATABASE_URL to the one that the bot uses.`,
    );
  }
  const { DatabaseSync } = await loadDriver();
  let database: Database | undefined;
  try {
    if (path !== IN_MEMORY && !existsSync(path)) createPrivately(path);
    // The driver is synchronous, so its own wait for a lock would stall every press: see `retryWhileLocked`.
    const opened = new DatabaseSync(path, { timeout: 0 });
    database = opened;
    await retryWhileLocked(() => setUp(opened, path));
    return opened;
  } catch (error) {
    database?.close();
    if (error instanceof OperatorError) throw error;
    const message = `Cannot open the database at ${path} (${messageOf(error)}): ${remedyFor(error)}.`;
    throw new OperatorError(message, { cause: error });
  }
}

/** Runs `work`, again until the deadline if another connection holds the lock. */
export async function retryWhileLocked<R>(work: () => R): Promise<R> {
  let cancelDeadline: (() => void) | undefined;
  let expired = false;
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        return work();
      } catch (cause) {
        if (cause instanceof OperatorError) throw cause;
        if (sqliteCodeOf(cause) === SQLITE_CORRUPT) throw new CorruptPageError(undefined, { cause });
        if (expired || sqliteCodeOf(cause) !== SQLITE_BUSY) throw new StoreError(messageOf(cause), { cause });
      }
      cancelDeadline ??= startDeadline(() => {
        expired = true;
      });
      await sleep(Math.random() * Math.min(2 * attempt, MAX_BACKOFF_MS));
    }
  } finally {
    cancelDeadline?.();
  }
}

export function inTransaction<R>(database: Database, work: () => R, onRollback?: () => void): R {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    onRollback?.();
    if (database.isTransaction) database.exec('ROLLBACK');
    // SQLite empties its log only after a commit, so a log that has filled the disk would stay for ever.
    if (sqliteCodeOf(error) === SQLITE_FULL || sqliteCodeOf(error) === SQLITE_IOERR) emptyLog(database);
    throw error;
  }
}

export function unlessCorrupt<R, Fallback>(read: () => R, fallback: Fallback): R | Fallback {
  try {
    return read();
  } catch (error) {
    if (sqliteCodeOf(error) === SQLITE_CORRUPT) return fallback;
    throw error;
  }
}

/** Copies the write-ahead log into the file. False if a reader or a full disk prevents it, which loses nothing. */
export function emptyLog(database: Database): boolean {
  try {
    return database.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get().busy === 0;
  } catch {
    return false;
  }
}

/** The smallest write there is, which changes nothing. */
export function rewriteHeader(database: Database): void {
  inTransaction(database, () => database.exec(`PRAGMA user_version = ${pragma(database, 'user_version')}`));
}

export function pragma(database: Database, name: 'page_count' | 'user_version'): number {
  return database.prepare(`PRAGMA ${name}`).get()[name];
}

export function isLockedOut(error: unknown): boolean {
  return error instanceof StoreError && sqliteCodeOf(error.cause) === SQLITE_BUSY;
}

/** It will hold live tokens and hidden moves. SQLite gives the files beside it the same permissions. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, '', { mode: 0o600 });
}

export async function loadDriver(): Promise<typeof import('@photostructure/sqlite')> {
  try {
    return await import('@photostructure/sqlite');
  } catch (cause) {
    refuseIfBundled();
    throw new OperatorError(
      `SQLite's binary does not load on ${process.platform}-${process.arch}: install rps-bot again with a 64-bit Node.js for x64 or ARM64, or set DATABASE_URL to a postgres:// or redis:// address.`,
      { cause },
    );
  }
}

function setUp(database: Database, path: string): void {
  const { id, tables } = database
    .prepare(
      'SELECT application_id AS id, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_application_id',
    )
    .get();
  if (tables > 0 && id !== APPLICATION_ID) {
    throw new OperatorError(
      `The database at ${path} is another program's: set DATABASE_URL to a file of its own.`,
    );
  }
  // NORMAL survives any crash of the process. A power cut can lose the last commits, but never half of one.
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
  database.exec(`PRAGMA journal_size_limit = ${LOG_BYTES_KEPT}`);
  if (tables === 0) inTransaction(database, () => database.exec(SCHEMA));
}

function remedyFor(error: unknown): string {
  if (isLockedOut(error)) return 'close the program that holds it, or set DATABASE_URL to another file';
  const code = sqliteCodeOf(error instanceof Error ? (error.cause ?? error) : error);
  return code === SQLITE_CORRUPT || code === SQLITE_NOTADB
    ? 'set DATABASE_URL to another file, and restore a backup there if you have one'
    : 'set DATABASE_URL to a file in a folder that this user can write';
}

function sqliteCodeOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  // The low byte of an extended result code is its primary one.
  if ('errcode' in error) return Number(error.errcode) & 0xff;
  // The driver's `all` and `iterate` leave the code out, and give only SQLite's fixed message for it.
  return { 'database disk image is malformed': SQLITE_CORRUPT, 'database is locked': SQLITE_BUSY }[
    error.message
  ];
}
