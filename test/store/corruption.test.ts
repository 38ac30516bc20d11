import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { inspectStore } from '../../src/store/inspect.js';
import { sqlitePath } from '../../src/store/open.js';
import { accounts, addPoint, manyAccounts } from './accounts.js';
import { backupOf, newJob } from './backup-suite.js';
import { fill, open, record, sqliteUrl } from './fixtures.js';

const DOCUMENTS = manyAccounts(2000);
const IDS = Object.keys(DOCUMENTS);
const KEY_INDEX = 'sqlite_autoindex_documents_1';

/** Each `[table, position]` zeroes a leaf page, counted in the table's own order. `rows` were on the first. */
async function withZeroedPages(...pages) {
  const [source, url] = [await sqliteUrl(), await sqliteUrl()];
  await fill(source, DOCUMENTS);
  copyFileSync(sqlitePath(source), sqlitePath(url));
  const database = new DatabaseSync(sqlitePath(source));
  const leaves = database.prepare(
    "SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = 'leaf' ORDER BY path",
  );
  const chosen = pages.map(([table, position]) => leaves.all(table).at(position));
  database.close();
  const bytes = readFileSync(sqlitePath(url));
  for (const { pageno } of chosen) bytes.fill(0, (pageno - 1) * 4096, pageno * 4096);
  writeFileSync(sqlitePath(url), bytes);
  return { url, rows: chosen[0].ncell };
}

test('a zeroed page fails only the reads that meet it, with the remedy, and is no outage', async () => {
  const { url, rows } = await withZeroedPages(['documents', 5]);
  const store = await open(url);
  const outages = record(store, 'outage');
  const reads = await Promise.allSettled(IDS.map((id) => store.get(accounts, id)));

  expect(reads.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
    Array(rows).fill(expect.stringContaining('backup --skip-damaged')),
  );
  expect(await addPoint(store, 'p1999')).toBe(2000);
  expect(outages).toEqual([]);
});

test('a commit that needs a corrupt page fails alone, and is no outage', async () => {
  const store = await open((await withZeroedPages(['entries', 0])).url);
  const outages = record(store, 'outage');
  const outcomes = await Promise.allSettled(['p1500', 'p1', 'p1600'].map((id) => addPoint(store, id)));
  expect(outcomes).toMatchObject([
    { value: 1501 },
    { reason: { name: 'CorruptPageError' } },
    { value: 1601 },
  ]);
  expect(await Promise.all(['p1500', 'p1'].map((id) => store.get(accounts, id)))).toEqual([
    { points: 1501 },
    { points: 1 },
  ]);
  expect(outages).toEqual([]);
});

test.each([
  ['the first documents, with the format marker', [['documents', 0]], (rows) => rows - 1],
  ['documents in the middle', [['documents', 9]], (rows) => rows],
  ['the last documents', [['documents', -1]], (rows) => rows],
  [
    'documents, and other keys',
    [
      ['documents', -1],
      [KEY_INDEX, 0],
    ],
    (rows) => rows,
  ],
  ['keys', [[KEY_INDEX, 3]], () => 0],
  ['index entries', [['entries', 3]], () => 0],
  ['tallies', [['tallies', 3]], () => 0],
])(
  'with a zeroed page of %s, the remedy saves every other document and names the lost',
  async (_, pages, lostOf) => {
    const { url, rows } = await withZeroedPages(...pages);
    const finding = await inspectStore(url, [accounts]).then(({ problem }) => problem, String);
    expect(finding).toMatch(/corrupt page.*--skip-damaged/);

    const [job, notices] = [newJob(url), []];
    await writeBackup({ ...job, onNotice: (notice) => notices.push(notice) }, { skipDamaged: true });
    const named = notices.flatMap(
      (notice) => /v1:account:(\w+) lies on a corrupt page/.exec(notice)?.[1] ?? [],
    );
    expect(named).toHaveLength(lostOf(rows));

    const databaseUrl = await sqliteUrl();
    await restoreBackup({ ...job, databaseUrl });
    const saved = await (await open(databaseUrl)).range('plain', { limit: 9999 });
    expect([...saved.map(({ member }) => member), ...named].sort()).toEqual(IDS.toSorted());
    expect((await inspectStore(databaseUrl, [accounts])).problem).toBeUndefined();
  },
);

test('a corrupt file is neither backed up in part unasked, nor restored into', async () => {
  const { url } = await withZeroedPages(['documents', 5]);
  await expect(writeBackup(newJob(url))).rejects.toThrow(/lies on a corrupt page.*--skip-damaged/);
  await expect(restoreBackup(await backupOf({}, url), { force: true })).rejects.toThrow('a new one');
});
