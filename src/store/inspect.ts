import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { tryWriting } from '../base/folders.js';
import { messageOf } from '../base/message-of.js';
import { OperatorError } from '../base/operator-error.js';
import type { FullBackend } from './backend.js';
import { readRow } from './documents.js';
import { DAMAGE_REMEDY, InvalidDocumentError } from './errors.js';
import { checkBackend, type StoreStatus, sqlitePath, withBackend } from './open.js';
import { IN_MEMORY } from './sqlite/database.js';
import type { Collection } from './types.js';

const PROBLEMS_NAMED = 10;

type Collections = readonly Collection<unknown>[];

interface Inspection extends StoreStatus {
  /** One sentence that names what is damaged and gives the remedy. */
  readonly problem?: string;
}

/** Proves that the store can be written, and reads all of it in search of damage. A bot may be running. */
export async function inspectStore(url: string, collections: Collections): Promise<Inspection> {
  const path = sqlitePath(url);
  if (path !== undefined && path !== IN_MEMORY && !existsSync(path)) {
    // A file created in the wrong folder would pass for the real database at the next start or backup.
    const location = resolve(path);
    checkCreatable(location);
    return { ...(await inspectStore(`sqlite://${IN_MEMORY}`, collections)), location };
  }
  return withBackend(url, {}, async (backend) => {
    const status = await checkBackend(backend);
    const damage = await findDamage(backend, collections);
    if (damage.length === 0) return status;
    const unnamed = damage.splice(PROBLEMS_NAMED).length;
    if (unnamed > 0) damage.push(`and ${unnamed} more`);
    const problem = `The database at ${status.location} is damaged (${damage.join('; ')}): ${DAMAGE_REMEDY}.`;
    return { ...status, problem };
  });
}

async function findDamage(backend: FullBackend, collections: Collections): Promise<string[]> {
  const damage = (await backend.hasCorruptPages?.()) ? ['the file has corrupt pages'] : [];
  for await (const rows of backend.scan()) {
    for (const row of rows) {
      try {
        readRow(row, collections);
      } catch (error) {
        if (!(error instanceof InvalidDocumentError)) throw error;
        damage.push(error.message);
      }
    }
  }
  return damage;
}

function checkCreatable(location: string): void {
  try {
    tryWriting(dirname(location));
  } catch (cause) {
    throw new OperatorError(
      `Cannot create the database at ${location} (${messageOf(cause)}): set DATABASE_URL to a file in a folder that this user can write.`,
    );
  }
}
