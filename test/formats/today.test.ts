import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { beginErasure } from '../../src/referee/upkeep/erasure.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { sqlitePath } from '../../src/store/open.js';
import { everythingStored } from '../commands/setup.js';
import { scratchFolder } from '../support/process.js';
import { ban, startWorld } from '../support/world.js';
import { doEverything, STORES_EVERYTHING } from './everything.js';
import { documentsIn, expectSound } from './fixtures.js';

test('a backup of every collection holds no token, and restores whole', async () => {
  const world = await startWorld(STORES_EVERYTHING);
  const { lobby } = await doEverything(world);
  // Discord refuses the first stage's ping, so it stays in the outbox.
  world.sandbox.fault({ on: 'follow-up', status: 400, times: Infinity });
  await world.cat.press(lobby, 'Join');
  await world.ann.press(lobby, 'Start');
  await world.stopBot();
  await beginErasure(world, world.cat.id);
  const file = join(scratchFolder(), 'backup.jsonl');
  await writeBackup({ databaseUrl: world.databaseUrl, file, collections: COLLECTIONS });

  const saved = new Set(documentsIn(file).map(({ collection }) => collection));
  expect(saved).toEqual(new Set(COLLECTIONS.map(({ name }) => name)));
  const tokens = [...(await everythingStored(world)).matchAll(/"token":"(.+?)"/g)].map(([, token]) => token);
  expect(tokens).not.toEqual([]);
  const text = readFileSync(file, 'utf8');
  expect([...tokens, world.sandbox.token, 'token'].filter((token) => text.includes(token))).toEqual([]);

  const databaseUrl = `sqlite://${join(scratchFolder(), 'restored.db')}`;
  await restoreBackup({ databaseUrl, file, collections: COLLECTIONS });
  await expectSound(databaseUrl, documentsIn(file));
});

test('a user who did everything is in no key, document, index or free page after /rps forget', async () => {
  const world = await startWorld(STORES_EVERYTHING);
  const { ann, ben, sandbox } = world;
  const path = sqlitePath(world.databaseUrl);
  const annsTraces = new RegExp(`${ann.id}|Ann\\b`);
  function rowsWithAnn() {
    const database = new DatabaseSync(path);
    const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
    const rows = tables.flatMap(({ name }) =>
      database
        .prepare(`SELECT * FROM ${name}`)
        .all()
        .map((row) => Object.values(row).map(String).join(' ')),
    );
    database.close();
    return rows.filter((row) => annsTraces.test(row));
  }
  // The ban is in another server, so that it takes nothing out of the erasure's way.
  const strict = sandbox.addPlace({ guildId: sandbox.addServer() });
  await ban(world, ann, strict);
  await ann.run('start', { points: 1 }, strict);
  await doEverything(world);
  expect(rowsWithAnn().length).toBeGreaterThan(50);

  expect((await ann.press(await ann.run('forget'), 'Confirm')).text).toContain('is erased');
  await world.wait(0);
  expect(rowsWithAnn()).toEqual([]);
  await expectSound(world.databaseUrl, []);
  expect((await ann.run('challenge', { opponent: ben.user }, strict)).text).toContain('You are banned');
  expect(world.logs).toEqual([]);
  for (const file of [path, `${path}-wal`].filter(existsSync))
    expect(annsTraces.test(readFileSync(file, 'latin1')), file).toBe(false);
});
