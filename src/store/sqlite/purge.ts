// `secure_delete` overwrites a deleted row, but not its older versions in the write-ahead log, nor a stray copy
// left behind when SQLite moved it to another page. Only VACUUM removes those, and it rewrites the whole file.
import { type Database, emptyLog, pragma } from './database.js';

/** The header's `user_version` once the file is vacuumed. Releases that lack `secure_delete` set it to 0. */
const VACUUMED = 1;
/** A file of 2 MB is rewritten in well under the 100 ms that a chore may hold up the presses. */
const QUICK_VACUUM_PAGES = 512;
const RETRY_MS = 1000;

/** A file too large to be vacuumed now is vacuumed at the next start. */
export function purge(database: Database): void {
  database.exec('PRAGMA user_version = 0');
  if (pragma(database, 'page_count') <= QUICK_VACUUM_PAGES) vacuum(database);
  else emptyLogSoon(database);
}

export const isVacuumDue = (database: Database): boolean => pragma(database, 'user_version') !== VACUUMED;

export function vacuum(database: Database): void {
  try {
    database.exec(`VACUUM; PRAGMA user_version = ${VACUUMED}`);
  } catch {
    // The disk is full, a page is corrupt or another process is writing. It stays due.
  }
  emptyLogSoon(database);
}

/** A backup that is under way needs the log until it ends. */
function emptyLogSoon(database: Database): void {
  if (database.isOpen && !emptyLog(database)) setTimeout(emptyLogSoon, RETRY_MS, database).unref();
}
