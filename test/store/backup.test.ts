import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test, vi } from 'vitest';
import { showProgress } from '../../src/host/progress.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { trackKeys } from '../../src/store/key-set.js';
import { scratchFolder } from '../support/process.js';
import { accounts, manyAccounts, save } from './accounts.js';
import { backupOf, newJob } from './backup-suite.js';
import { failureOf, open, sqliteUrl } from './fixtures.js';

const HEADER = '{"backup":"rps-bot","format":1,"createdAt":"2026-01-01T00:00:00.000Z"}';
const ANN = '{"collection":"account","id":"ann","document":{"points":3,"note":"é"}}';
const END = '{"end":true,"documents":1}';
const file = (...lines) => `${lines.join('\n')}\n`;
const CLEAN = file(HEADER, ANN, END);
const WINDOWS = CLEAN.replaceAll('\n', '\r\n');

async function jobWith(content) {
  const job = newJob(await sqliteUrl());
  writeFileSync(job.file, content);
  return job;
}

test.each([
  ['as it was written', CLEAN],
  ['with CRLF', WINDOWS],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['with a byte-order mark', `\ufeff${CLEAN}`],
  ['with blank lines', `\n${CLEAN.replaceAll('\n', '\n \t\n\n')}`],
  ['with no last newline', CLEAN.trim()],
  ['by PowerShell', Buffer.from(`\ufeff${WINDOWS}`, 'utf16le')],
  ['as big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
])('a backup saved %s is restored', async (_, content) => {
  const job = await jobWith(content);
  await restoreBackup(job);
  expect(await (await open(job.databaseUrl)).get(accounts, 'ann')).toEqual({ points: 3, note: 'é' });
});

test.each([
  ['it is empty', '\n'],
  ['line 1 is not the header', file(ANN, END)],
  ['line 1 is not the header', 'SQLite format 3\0'],
  ['UTF-16 without a byte-order mark', Buffer.from(CLEAN, 'utf16le')],
  ['UTF-16 without a byte-order mark', Buffer.from(CLEAN, 'utf16le').swap16()],
  ['newer format 2', file('{"backup":"rps-bot","format":2}', 'anything')],
  ['cut off after line 2', file(HEADER, ANN)],
  ['line 4 is not JSON', file(HEADER, '', '\r', ANN.slice(0, 30), END)],
  ['line 2 is not JSON', `${HEADER.padEnd(65_535)}\r\nafter a CRLF that spans two chunks`],
  ['line 2 is not a document', file(HEADER, 'null', END)],
  ['line 2 has the unknown collection "novelty"', file(HEADER, ANN.replace('account', 'novelty'), END)],
  ['line 2 is a bad document, as v1:account:ann is not valid at points', CLEAN.replace(':3', ':"3"')],
  ['v1:account:a/b has an id that no account can have', CLEAN.replace('"ann"', '"a/b"')],
  [
    'v1:claim:x has an id that no claim can have',
    file(HEADER, '{"collection":"claim","id":"x","document":{"by":"a"}}', END),
  ],
  ['line 2 has bytes that are not text', Buffer.from(CLEAN, 'latin1')],
  ['line 3 repeats v1:account:ann', file(HEADER, ANN, ANN, END)],
  ['line 2 counts 1 documents, but the file holds 0', file(HEADER, END)],
  ['line 4 comes after', CLEAN + CLEAN],
  ['line 2 is longer than the limit of 1,000,000 characters', file(HEADER, 'x'.repeat(3_000_000))],
])('a file is refused, and no database made, where %s', async (reason, content) => {
  const job = await jobWith(content);
  const error = await failureOf(restoreBackup(job));
  expect(error.name).toBe('OperatorError');
  expect(error.message).toContain(job.file);
  expect(error.message).toContain(reason);
  expect(existsSync(job.databaseUrl.slice('sqlite://'.length))).toBe(false);
});

test('a restore needs a file, and a database that lasts', async () => {
  const job = await jobWith(CLEAN);
  for (const path of [dirname(job.file), `${job.file}.missing`]) {
    await expect(restoreBackup({ ...job, file: path })).rejects.toThrow(`Cannot read ${path}`);
  }
  await expect(restoreBackup({ ...job, databaseUrl: 'sqlite://:memory:' })).rejects.toThrow('in memory');
});

test('a file that shrinks between the check and the writing leaves a store that is refused', async () => {
  const job = await backupOf(manyAccounts(2500), await sqliteUrl());
  const onProgress = (stage) => stage === 'Restoring' && writeFileSync(job.file, '');
  await expect(restoreBackup({ ...job, onProgress })).rejects.toThrow('the file changed meanwhile');
  await expect(open(job.databaseUrl)).rejects.toThrow('unfinished restore');
});

test('a backup is one moment, whatever is written meanwhile', async () => {
  const job = newJob(await sqliteUrl());
  const store = await open(job.databaseUrl);
  await save(store, manyAccounts(1200));
  const bot = new DatabaseSync(store.location);
  const onProgress = () =>
    bot.exec(`UPDATE documents SET value = '{"value":{"points":-7}}' WHERE key LIKE 'v1:%'`);

  await writeBackup({ ...job, onProgress }).finally(() => bot.close());
  expect(await store.get(accounts, 'p1199')).toEqual({ points: -7 });
  expect(readFileSync(job.file, 'utf8')).toContain('"id":"p1199","document":{"points":1199}');
});

test('a backup does not overwrite the database, by any name', async () => {
  const job = newJob(await sqliteUrl());
  const { location } = await open(job.databaseUrl);
  const link = join(scratchFolder(), 'link');
  symlinkSync(dirname(location), link, 'junction');

  for (const path of [
    location,
    `${location}-wal`,
    `${location}-journal`,
    `${location}-lock`,
    join(link, 'rps.db'),
  ]) {
    await expect(writeBackup({ ...job, file: path })).rejects.toThrow('is the database itself');
  }
  await expect(writeBackup({ ...job, file: link })).rejects.toThrow('is a folder');
  await expect(writeBackup({ ...job, file: join(link, '.env') })).rejects.toThrow('holds the settings');
  await expect(writeBackup({ ...job, file: join(location, 'backup.jsonl') })).rejects.toThrow('Cannot write');
});

test.each([
  [true, [['Checking: 12,000 documents (25%)']]],
  [false, []],
])('with isTTY %s, progress shows as %j', (isTTY, written) => {
  const stream = { isTTY, write: vi.fn() };
  showProgress(stream).onProgress('Checking', 12_000, 0.25);
  expect(stream.write.mock.calls).toEqual(written);
});

test('a key is new only once', () => {
  const keys = Array.from({ length: 5000 }, (_, number) => `key${number}`);
  const isNew = trackKeys();
  expect(keys.filter(isNew)).toEqual(keys);
  expect(keys.filter(isNew)).toEqual([]);
});
