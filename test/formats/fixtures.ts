import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { inspectStore } from '../../src/store/inspect.js';
import { scratchFolder } from '../support/process.js';

// Each folder of test/fixtures holds what a release stored, and the ids of the buttons that it had posted. Never edit one.
export const fixture = (folder: string, file: string) => join('test/fixtures', folder, file);

export const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

export const documentsIn = (file: string) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .slice(1, -1)
    .map((line) => JSON.parse(line));

/** Copies a fixture's database, or restores its backup, into a new SQLite file. */
export async function openFixture(folder: string, source: string) {
  const path = join(scratchFolder(), 'rps.db');
  const databaseUrl = `sqlite://${path}`;
  if (source === 'store.db') copyFileSync(fixture(folder, source), path);
  else await restoreBackup({ databaseUrl, file: fixture(folder, source), collections: COLLECTIONS });
  return databaseUrl;
}

/** Every id and index entry is one that today's code accepts, and a backup has these documents and no token. */
export async function expectSound(databaseUrl: string, documents: object[]) {
  expect((await inspectStore(databaseUrl, COLLECTIONS)).problem).toBeUndefined();
  const file = join(scratchFolder(), 'again.jsonl');
  await writeBackup({ databaseUrl, file, collections: COLLECTIONS });
  const byName = (lines) => Object.fromEntries(lines.map((line) => [`${line.collection} ${line.id}`, line]));
  expect(byName(documentsIn(file))).toMatchObject(byName(documents));
  expect(readFileSync(file, 'utf8')).not.toContain('token');
}

/** The sandbox is new, so an old button needs a new message to stand on. `command` posts one. */
export async function pressOld(person, custom_id: string, place?, command = 'leaderboard') {
  const { snapshot } = await person.run(command, {}, place);
  return person.press(
    { ...snapshot, components: [{ type: 1, components: [{ type: 2, custom_id }] }] },
    custom_id,
  );
}
