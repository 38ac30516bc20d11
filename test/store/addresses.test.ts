import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRps } from '../../src/app.js';
import { parseAddress } from '../../src/store/address.js';
import { pathMistake } from '../../src/store/mistyped-path.js';
import { openStore } from '../../src/store/open.js';
import { discordForCli } from '../support/cli-bot.js';
import { ROOT, runCli, scratchFolder } from '../support/process.js';

const FIXTURES = join(ROOT, 'test/fixtures/format-1');

const MISTYPED_NAMES = [
  ['data/club.db # records', 'comment'],
  ['data/club.db\t# see a/b.txt', 'comment'],
  ['data/club.db#records', 'comment'],
  ['rps.db?mode=rwc', 'options'],
  ['$HOME/rps.db', 'variable'],
  [`\${DATA}/rps.db`, 'variable'],
  ['%APPDATA%/rps.db', 'variable'],
  ['data/', 'names a folder'],
];

test.each(MISTYPED_NAMES)('the library refuses %j, and creates nothing', async (name, cause) => {
  const folder = scratchFolder();

  await expect(createRps({ databaseUrl: `sqlite://${folder}/${name}` })).rejects.toThrow(cause);
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['~/rps.db', 'starts with ~'],
  ['/~/rps.db', 'starts with ~'],
  ['~ann/rps.db', 'starts with ~'],
])('the path %j is mistyped', (path, cause) => {
  expect(pathMistake(path)).toContain(cause);
});

test.each([
  'My Bots/rps.db',
  "Ann's (old)/rps#2.db",
  '100%/rps~1.db',
  'じゃんけん👩‍💻/rps',
  'Bot #2/rps #2.db',
  '$work/rps.db',
])('an unusual name such as %j is created', async (name) => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '$work'));
  const store = await openStore(`sqlite://${folder}/${name}`);
  await store.close();

  expect(store).toMatchObject({ isNew: true, location: join(folder, name) });
});

test('a comment after a Redis address is named, and not blamed on the password', async () => {
  await expect(openStore('redis://127.0.0.1:1/0 # records')).rejects.toThrow('ends in a comment');
});

test.each([
  ['postgres.abc:hunter2@eu.pooler.supabase.com:6543/db', 'postgres.abc@eu.pooler.supabase.com:6543/db'],
  ['bot:hunter2@db.invalid/db?password=hunter2', 'db.invalid/db'],
])('postgres://%s is known as %s, in the log and by its daily backups', (address, location) => {
  expect(parseAddress(`postgres://${address}`, { path: /^/ }).location).toBe(`postgres://${location}`);
});

describe.each([
  ['data/club.db # records', 'comment'],
  ['~/rps.db', 'starts with ~'],
  ['rps.db?mode=rwc', 'options'],
])('sqlite://%s', (path, cause) => {
  test('is refused by every command', async () => {
    const env = { ...(await discordForCli()).env, DATABASE_URL: `sqlite://${path}` };
    const cwd = scratchFolder();

    for (const args of [
      ['start'],
      ['doctor'],
      ['backup', 'b.jsonl'],
      ['restore', join(FIXTURES, 'backup.jsonl')],
    ]) {
      const { status, stdout, stderr } = await runCli(args, { cwd, env });
      expect([status, stdout + stderr], args[0]).toEqual([
        1,
        expect.stringMatching(`DATABASE_URL .*${cause}`),
      ]);
    }
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('still opens if a database is there', async () => {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, path, '..'), { recursive: true });
    copyFileSync(join(FIXTURES, 'store.db'), join(cwd, path));
    writeFileSync(join(cwd, '.env'), `DATABASE_URL="sqlite://${path}"`);

    expect(await runCli(['backup', 'b.jsonl'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`from ${join(cwd, path)}`),
      stderr: '',
    });
  });
});
