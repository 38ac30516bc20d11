import { existsSync, mkdtempSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { messageOf } from '../base/message-of.js';
import { OperatorError } from '../base/operator-error.js';
import { type OpenedStore, openStore, sqlitePath } from './open.js';
import { IN_MEMORY } from './sqlite/database.js';

type Findings = Pick<OpenedStore, 'location' | 'isNew' | 'warnings'>;

/**
 * Proves that the store can be written, without creating a SQLite file: one left in the wrong folder would
 * pass for the real database at the next start or backup.
 */
export async function probeStore(url: string): Promise<Findings> {
  const path = sqlitePath(url);
  if (path === undefined || path === IN_MEMORY || existsSync(path)) return openAndClose(url);
  const location = resolve(path);
  checkCreatable(location);
  return { ...(await openAndClose(`sqlite://${IN_MEMORY}`)), location };
}

async function openAndClose(url: string): Promise<Findings> {
  const store = await openStore(url);
  await store.close();
  return store;
}

function checkCreatable(location: string): void {
  let folder = dirname(location);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  try {
    rmdirSync(mkdtempSync(join(folder, '.rps-bot-')));
  } catch (cause) {
    throw new OperatorError(
      `Cannot create the database at ${location} (${messageOf(cause)}): set DATABASE_URL to a file in a folder that this user can write.`,
    );
  }
}
