import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { inspectStore } from '../../src/store/inspect.js';
import { openStore } from '../../src/store/open.js';
import { launch, ROOT, scratchFolder } from '../support/process.js';
import { accounts, claims, manyAccounts, save } from './accounts.js';
import { fill, open, sqliteUrl, writeRaw } from './fixtures.js';

const collections = [accounts, claims];

export const newJob = (databaseUrl) => ({
  databaseUrl,
  collections,
  file: join(scratchFolder(), 'backup.jsonl'),
});

/** Backs up a new SQLite store with these accounts, and gives the job that restores it into `databaseUrl`. */
export async function backupOf(documents, databaseUrl) {
  const job = newJob(await sqliteUrl());
  await save(await open(job.databaseUrl), documents);
  await writeBackup(job);
  return { ...job, databaseUrl };
}

const documentLines = (file) => readFileSync(file, 'utf8').trim().split('\n').slice(1, -1).sort();

export function backupSuite(newUrl, { servesProcesses, seesBots }) {
  test('a store moves in from SQLite and out again, whole, with its indexes and without its tokens', async () => {
    const ann = { points: -1, note: ':✊\ufffd' };
    const job = await backupOf(
      { ...manyAccounts(2100), 'dm:ann': { ...ann, token: 'secret' } },
      await newUrl(),
    );
    expect(readFileSync(job.file, 'utf8')).not.toMatch(/secret|[^\n -~]/);

    expect(await restoreBackup(job)).toMatchObject({ documents: 2101 });
    const store = await open(job.databaseUrl);
    expect(await store.get(accounts, 'dm:ann')).toEqual(ann);
    expect(await store.count('ranked', { min: 100 })).toBe(2000);
    expect(await store.range('plain', { limit: 1 })).toEqual([{ member: 'dm:ann', score: -1 }]);

    const again = newJob(job.databaseUrl);
    await writeBackup(again);
    expect(documentLines(again.file)).toEqual(documentLines(job.file));
    expect(await restoreBackup({ ...again, databaseUrl: await sqliteUrl() })).toMatchObject({
      documents: 2101,
    });
  });

  test('a store with data needs force, which replaces and does not merge', async () => {
    const job = await backupOf({ ann: { points: 1 } }, await newUrl());
    await fill(job.databaseUrl, { ann: { points: 5 }, ben: { points: 6 } });

    await expect(restoreBackup(job)).rejects.toThrow(/already has data.*--force/);
    const unchanged = await open(job.databaseUrl);
    expect(await unchanged.get(accounts, 'ann')).toEqual({ points: 5 });
    await unchanged.close();

    await restoreBackup(job, { force: true });
    const store = await open(job.databaseUrl);
    expect(await store.get(accounts, 'ben')).toBeUndefined();
    expect(await store.range('plain', { limit: 9 })).toEqual([{ member: 'ann', score: 1 }]);
    expect(await store.count('ranked')).toBe(1);
  });

  test('a store that was opened but holds nothing needs no force', async () => {
    const job = await backupOf({ ann: { points: 1 } }, await newUrl());
    await fill(job.databaseUrl, {});
    expect(await restoreBackup(job)).toMatchObject({ documents: 1 });
  });

  test('a file that is bad at its very end changes nothing, even with force', async () => {
    const job = await backupOf(manyAccounts(1100), await newUrl());
    writeFileSync(job.file, readFileSync(job.file).subarray(0, -5));
    await save(await open(job.databaseUrl), { ann: { points: 5 } });

    await expect(restoreBackup(job, { force: true })).rejects.toThrow(/line 1102.*cut off/);
    expect(await (await open(job.databaseUrl)).range('plain', { limit: 9 })).toEqual([
      { member: 'ann', score: 5 },
    ]);
  });

  test('an interrupted restore can be neither started on nor backed up, and can be redone', async () => {
    const job = await backupOf(manyAccounts(1100), await newUrl());
    function onProgress(stage) {
      if (stage === 'Restoring') throw new Error('interrupted');
    }
    await expect(restoreBackup({ ...job, onProgress })).rejects.toThrow('interrupted');

    await expect(openStore(job.databaseUrl)).rejects.toThrow('unfinished restore');
    await expect(writeBackup(newJob(job.databaseUrl))).rejects.toThrow('unfinished restore');
    await restoreBackup(job);
    expect(await (await open(job.databaseUrl)).count('ranked')).toBe(1100);
  });

  test('a newer store is not replaced, even with force', async () => {
    const job = await backupOf({}, await newUrl());
    await writeRaw(job.databaseUrl, 'format', '{"value":{"version":2}}');
    await expect(restoreBackup(job, { force: true })).rejects.toThrow('upgrade rps-bot');
  });

  test.each([
    ['v1:account:ann', /v1:account:ann is not valid at points/],
    ['v1:novelty:1', /does not know v1:novelty:1/],
  ])('a backup that fails on %s leaves the older file, and no other', async (key, reason) => {
    const job = newJob(await newUrl());
    await open(job.databaseUrl);
    await writeRaw(job.databaseUrl, key, '{"value":{}}');
    writeFileSync(job.file, 'yesterday');

    await expect(writeBackup(job)).rejects.toThrow(reason);
    expect(readFileSync(job.file, 'utf8')).toBe('yesterday');
    expect(readdirSync(dirname(job.file))).toEqual(['backup.jsonl']);
  });

  test('a database that the bot never used is not backed up as an empty one, even after doctor and erase', async () => {
    const job = newJob(await newUrl());
    await expect(writeBackup(job)).rejects.toThrow(/There is no .*DATABASE_URL/);
    expect((await inspectStore(job.databaseUrl, collections)).isNew).toBe(true);
    await expect(openStore(job.databaseUrl, { create: false })).rejects.toThrow(/There is no .*DATABASE_URL/);
    await expect(writeBackup(job)).rejects.toThrow(/There is no .*DATABASE_URL/);
    expect(readdirSync(dirname(job.file))).toEqual([]);
    expect((await open(job.databaseUrl)).isNew).toBe(true);
  });

  if (!seesBots) return;

  test('a restore is refused, with force or without, until the last of two bots has stopped', async () => {
    const job = await backupOf({ ann: { points: 1 } }, await newUrl());
    const [first, second] = [await open(job.databaseUrl), await open(job.databaseUrl)];
    await expect(restoreBackup(job)).rejects.toThrow('A bot or another restore is using');
    await save(first, { ann: { points: 5 } });
    await first.close();
    await expect(restoreBackup(job, { force: true })).rejects.toThrow('A bot or another restore is using');
    expect(await second.get(accounts, 'ann')).toEqual({ points: 5 });
    expect(await writeBackup(newJob(job.databaseUrl))).toMatchObject({ documents: 1 });

    await second.close();
    expect(await restoreBackup(job, { force: true })).toMatchObject({ documents: 1 });
  });

  if (!servesProcesses) return;

  test('a bot in another process blocks a restore until it is killed', async () => {
    const job = await backupOf({ ann: { points: 1 } }, await newUrl());
    const script = fileURLToPath(new URL('racer.ts', import.meta.url));
    const bot = launch(process.execPath, ['--import', 'tsx', script, job.databaseUrl], { cwd: ROOT });
    await bot.printed(/ready/);
    await expect(restoreBackup(job, { force: true })).rejects.toThrow('A bot or another restore is using');

    bot.child.kill('SIGKILL');
    await bot.ended;
    expect(await restoreBackup(job)).toMatchObject({ documents: 1 });
  });
}
