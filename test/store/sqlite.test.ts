import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openStore } from '../../src/store/open.js';
import { scratchFolder } from '../support/process.js';
import { accounts, addPoint } from './accounts.js';
import { failureOf, open, openWrapped, record, sqliteUrl } from './fixtures.js';
import { storeSuite } from './suite.js';

storeSuite(sqliteUrl);

function connectTo(path) {
  const database = new DatabaseSync(path);
  onTestFinished(() => database.close());
  return database;
}

async function refusal(url) {
  const error = await failureOf(openStore(url));
  expect(error.name).toBe('OperatorError');
  expect(error.message).toContain('DATABASE_URL');
  return error.message;
}

test('a path is taken as it is written, and its folders are made', async () => {
  const path = join(scratchFolder(), 'My Bots', '100% #1', 'rps.db');
  expect((await open(`sqlite://${relative('.', path)}`)).location).toBe(path);
  expect(readFileSync(path, 'latin1')).toMatch(/^SQLite format 3/);
});

test('each store in memory is its own', async () => {
  await addPoint(await open('sqlite://:memory:'), 'ann');
  expect(await addPoint(await open('sqlite://:memory:'), 'ann')).toBe(1);
});

test('a path that cannot hold a database is named, and what is there is left alone', async () => {
  const folder = scratchFolder();
  const [notes, other] = [join(folder, 'notes.txt'), join(folder, 'other.db')];
  writeFileSync(notes, 'These are notes, and no database. '.repeat(9));
  connectTo(other).exec('CREATE TABLE orders (id)');
  const before = [readFileSync(notes), readFileSync(other)];

  for (const path of [folder, notes, join(notes, 'rps.db'), other])
    expect(await refusal(`sqlite://${path}`)).toContain(path);
  expect([readFileSync(notes), readFileSync(other)]).toEqual(before);
});

test.each(['', 'sqlite://', 'rps.db', 'mongodb://bot:hunter2@127.0.0.1/rps'])(
  '%j is no address',
  async (url) => {
    expect(await refusal(url)).not.toContain('hunter2');
  },
);

test('a binary that will not load is one sentence', async () => {
  vi.doMock('@photostructure/sqlite', () => {
    throw new Error('No native build was found');
  });
  onTestFinished(() => vi.doUnmock('@photostructure/sqlite'));
  expect(await refusal('sqlite://:memory:')).toMatch(/^SQLite's binary does not load on /);
});

test('a brief lock is waited out', async () => {
  const store = await open(await sqliteUrl());
  const other = connectTo(store.location);
  other.exec('BEGIN IMMEDIATE');
  const update = addPoint(store, 'ann');
  await sleep(50);
  other.exec('ROLLBACK');
  expect(await update).toBe(1);
});

test('a lasting lock fails writes and pings for good, but not reads', async () => {
  const store = await open(await sqliteUrl());
  await addPoint(store, 'ann');
  const outages = record(store, 'outage');
  const other = connectTo(store.location);
  other.exec('BEGIN EXCLUSIVE');

  const errors = await Promise.all(
    [addPoint(store, 'ann'), addPoint(store, 'ann'), store.ping()].map(failureOf),
  );
  for (const error of errors) expect(error).toMatchObject({ name: 'StoreError', mayHaveCommitted: false });
  expect(outages).toHaveLength(2);
  expect(await store.get(accounts, 'ann')).toEqual({ points: 1 });

  other.exec('ROLLBACK');
  await store.ping();
  expect(await addPoint(store, 'ann')).toBe(2);
});

test('a commit that fails half-way leaves nothing', async () => {
  const store = await open(await sqliteUrl());
  connectTo(store.location).exec(
    "CREATE TRIGGER full BEFORE INSERT ON tallies BEGIN SELECT raise(FAIL, 'full'); END",
  );
  await expect(addPoint(store, 'ann')).rejects.toMatchObject({ name: 'StoreError', mayHaveCommitted: false });
  expect([await store.get(accounts, 'ann'), await store.count('ranked')]).toEqual([undefined, 0]);
});

test('an update that always conflicts gives up', async () => {
  const random = vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => random.mockRestore());
  const store = await openWrapped('sqlite://:memory:', () => ({ commit: async () => false }));
  await expect(addPoint(store, 'ann')).rejects.toMatchObject({ name: 'StoreError', mayHaveCommitted: false });
});

test('once the store is closed, its one file holds everything, for its owner alone', async () => {
  const folder = scratchFolder();
  const [path, copy] = [join(folder, 'rps.db'), join(folder, 'copy.db')];
  await (await openStore(`sqlite://${path}`)).close();
  copyFileSync(path, copy);

  const store = await openStore(`sqlite://${copy}`);
  onTestFinished(() => store.close());
  expect(store.isNew).toBe(false);
  // Windows has no such permissions, and reports every writable file as 666.
  expect(statSync(path).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
});
