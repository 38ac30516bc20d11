import { afterAll, describe, expect, test, vi } from 'vitest';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { addPoint, manyAccounts, save } from '../store/accounts.js';
import { backupOf } from '../store/backup-suite.js';
import { open, openRaw } from '../store/fixtures.js';
import { gameSuite } from '../store/game-suite.js';
import { storeSuite } from '../store/suite.js';
import { sql, startPgBouncer } from '../support/postgres.js';
import { sharedPostgres } from './servers.js';

const postgres = await sharedPostgres();
const pooler = await startPgBouncer(postgres);
afterAll(pooler.stop);

describe.each([
  ['directly', postgres.newDatabase],
  ['through PgBouncer', async () => pooler.through(await postgres.newDatabase())],
])('%s', (_, newUrl) => {
  storeSuite(newUrl, { seesBots: false });
  gameSuite(newUrl);

  test('eight starts at once make one schema', async () => {
    for (let round = 0; round < 5; round++) {
      const url = await newUrl();
      const stores = await Promise.all(Array.from({ length: 8 }, () => open(url)));
      const totals = await Promise.all(stores.map((store) => addPoint(store, 'ann')));
      expect(totals.sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
      await Promise.all(stores.map((store) => store.close()));
    }
  });

  test('a scan is one moment, whatever is written meanwhile', async () => {
    const url = await newUrl();
    const store = await open(url);
    await save(
      store,
      manyAccounts(1200, () => 1),
    );
    const texts = new Set();
    for await (const rows of (await openRaw(url)).scan()) {
      for (const [, text] of rows) texts.add(text);
      await save(store, { p999: { points: 2 } });
    }
    expect([...texts]).toEqual(['{"value":{"points":1}}']);
  });
});

test('a restore says to stop the bot first, and touches nothing outside its schema', async () => {
  const url = await postgres.newDatabase();
  await sql(url, "CREATE TABLE documents AS SELECT 'theirs' AS key");
  const others = () =>
    sql(
      url,
      "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace UNION SELECT key FROM documents ORDER BY 1",
    );
  const [before, onNotice] = [await others(), vi.fn()];

  await restoreBackup({ ...(await backupOf({ ann: { points: 1 } }, url)), onNotice }, { force: true });

  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/^Stop the bot first/)]]);
  expect(await others()).toEqual(before);
  expect(await sql(url, 'SELECT key FROM rps_bot.documents ORDER BY key')).toEqual([
    { key: 'format' },
    { key: 'v1:account:ann' },
  ]);
});
