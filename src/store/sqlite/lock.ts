import { realpathSync } from 'node:fs';
import { type Database, IN_MEMORY, isLockedOut, loadDriver, retryWhileLocked } from './database.js';

const STATEMENTS = {
  shared: 'BEGIN; SELECT * FROM sqlite_schema',
  exclusive: 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE',
};

/**
 * Bots share a lock on an empty file beside the database, and a restore needs it alone. Node has no file locks,
 * so the file is opened as a database and a transaction is left open. The lock ends when that is closed, or when
 * its process dies. Undefined means that others hold the lock.
 */
export async function takeLock(path: string, kind: keyof typeof STATEMENTS): Promise<Database | undefined> {
  const { DatabaseSync } = await loadDriver();
  try {
    return await retryWhileLocked(() => {
      const lock = new DatabaseSync(path === IN_MEMORY ? path : `${realpathSync(path)}-lock`, { timeout: 0 });
      try {
        lock.exec(STATEMENTS[kind]);
        return lock;
      } catch (error) {
        lock.close();
        throw error;
      }
    });
  } catch (error) {
    if (isLockedOut(error)) return undefined;
    throw error;
  }
}
