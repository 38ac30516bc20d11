import { expect, test, vi } from 'vitest';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { inspectStore } from '../../src/store/inspect.js';
import { accounts, addPoint, manyAccounts, save } from './accounts.js';
import { newJob } from './backup-suite.js';
import { open, openRaw, openWrapped, record, writeRaw } from './fixtures.js';

const ANN = 'v1:account:ann';

export function damageSuite(newUrl) {
  /** Ann and Ben have accounts, and then Ann's is overwritten or deleted beneath the store. */
  async function withAnnAs(text) {
    const url = await newUrl();
    const store = await open(url);
    await save(store, { ann: { points: 1 }, ben: { points: 2 } });
    await writeRaw(url, ANN, text);
    return { url, store, damage: record(store, 'damage'), outages: record(store, 'outage') };
  }

  test.each(['{"value":{"points":"secret"}}', '{"value":{"token":"secret', '{}', 'null', ''])(
    'the stored text %j is reported once and left alone, while the rest of a commit goes through',
    async (text) => {
      const { url, store, damage, outages } = await withAnnAs(text);
      const ids = ['ann', 'ben', 'cat'];
      expect(await Promise.all(ids.map((id) => store.get(accounts, id)))).toEqual([
        undefined,
        { points: 2 },
        undefined,
      ]);
      expect(await Promise.all(ids.map((id) => store.isDamaged(accounts, id)))).toEqual([true, false, false]);

      await save(store, { ann: { points: 7 }, ben: { points: 8 } });
      await save(store, { ann: undefined });
      expect(await (await openRaw(url)).read([ANN])).toEqual([text]);
      expect(await store.range('plain', { limit: 9 })).toEqual([
        { member: 'ann', score: 1 },
        { member: 'ben', score: 8 },
      ]);
      expect(damage).toEqual([{ key: ANN, reason: expect.stringMatching(/^is not (?!.*secret)/) }]);
      expect(outages).toEqual([]);
    },
  );

  test('discard deletes a damaged document, a sound one with its entries, and passes over a missing one', async () => {
    const { url, store } = await withAnnAs('{');
    await store.update('queue', async (transaction) => {
      expect(await transaction.isDamaged(accounts, 'ann')).toBe(true);
      for (const id of ['ann', 'ben', 'cat']) await transaction.discard(accounts, id);
    });
    expect(await (await openRaw(url)).read([ANN, 'v1:account:ben'])).toEqual([undefined, undefined]);
    expect(await store.range('plain', { limit: 9 })).toEqual([{ member: 'ann', score: 1 }]);
  });

  test.each([
    [undefined, 'is missing, though an index listed it'],
    ['{', 'is not JSON'],
  ])('the entries of a document stored as %j are removed, and no others', async (text, reason) => {
    const { store, damage } = await withAnnAs(text);
    for (const index of ['plain', 'ranked']) {
      for (const id of ['ann', 'ben', 'cat', 'ann'])
        await store.removeStaleEntry(index, { member: id }, accounts, id);
      expect(await store.range(index, { limit: 9 })).toEqual([{ member: 'ben', score: 2 }]);
      expect(await store.count(index)).toBe(1);
    }
    expect(damage).toEqual([{ key: ANN, reason }]);
  });

  test('an entry that is named with a score is looked for there alone', async () => {
    const { store, damage } = await withAnnAs(undefined);
    await store.removeStaleEntry('plain', { member: 'ann', score: 7 }, accounts, 'ann');
    expect([await store.count('plain'), damage]).toEqual([2, []]);

    await store.removeStaleEntry('plain', { member: 'ann', score: 1 }, accounts, 'ann');
    expect(await store.range('plain', { limit: 9 })).toEqual([{ member: 'ben', score: 2 }]);
  });

  test('an entry at a score that its document no longer has is moved', async () => {
    const { store } = await withAnnAs('{"value":{"points":9}}');
    await store.removeStaleEntry('ranked', { member: 'ann' }, accounts, 'ann');
    expect(await store.range('ranked', { limit: 9 })).toEqual([
      { member: 'ben', score: 2 },
      { member: 'ann', score: 9 },
    ]);
    expect(await store.count('ranked')).toBe(2);
  });

  test('an entry stays if its document is written just before the removal', async () => {
    const { url, store } = await withAnnAs(undefined);
    const racing = await openWrapped(url, ({ commit }) => ({
      commit: (changes) => addPoint(store, 'ann').then(() => commit(changes)),
    }));
    await racing.removeStaleEntry('plain', { member: 'ann' }, accounts, 'ann');
    expect(await store.range('plain', { limit: 1 })).toEqual([{ member: 'ann', score: 1 }]);
  });

  test('an inspection finds a damaged document, and its remedy saves the rest', async () => {
    const { url } = await withAnnAs('{');
    expect((await inspectStore(url, [accounts])).problem).toMatch(/ann is not JSON.*backup --skip-damaged/);

    const [job, onNotice] = [newJob(url), vi.fn()];
    await writeBackup({ ...job, onNotice }, { skipDamaged: true });
    expect(onNotice.mock.calls.filter(([notice]) => notice.startsWith('Left out'))).toEqual([
      [`Left out: ${ANN} is not JSON.`],
    ]);
    const databaseUrl = await newUrl();
    expect(await restoreBackup({ ...job, databaseUrl })).toMatchObject({ documents: 1 });
    expect((await inspectStore(databaseUrl, [accounts])).problem).toBeUndefined();
  });

  test('an id that a restore would refuse is found, and is not backed up', async () => {
    const url = await newUrl();
    await save(await open(url), { 'a/b': { points: 1 } });
    expect((await inspectStore(url, [accounts])).problem).toContain('v1:account:a/b has an id');
    await expect(writeBackup(newJob(url))).rejects.toThrow(/a\/b has an id.*--skip-damaged/);
  });

  test('an inspection beside a busy bot finds nothing wrong', async () => {
    const url = await newUrl();
    const store = await open(url);
    await save(store, manyAccounts(1200));
    let isOver = false;
    const inspection = inspectStore(url, [accounts]).finally(() => (isOver = true));
    for (let number = 0; !isOver; number++) await addPoint(store, `p${number}`);
    expect((await inspection).problem).toBeUndefined();
  });
}
