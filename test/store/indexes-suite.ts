import fc from 'fast-check';
import { expect, test } from 'vitest';
import { manyAccounts, save } from './accounts.js';
import { open, record } from './fixtures.js';

function sorted(documents) {
  return Object.entries(documents)
    .flatMap(([member, document]) => (document ? { member, score: document.points } : []))
    .sort((a, b) => a.score - b.score || Buffer.compare(Buffer.from(a.member), Buffer.from(b.member)));
}

async function expectAnswers(store, entries, query) {
  const { min = -Infinity, max = Infinity, offset = 0, limit, descending } = query;
  const within = entries.filter(({ score }) => score >= min && score <= max);
  const page = (descending ? within.toReversed() : within).slice(offset, offset + limit);
  for (const index of ['ranked', 'plain']) {
    expect(await store.range(index, query)).toEqual(page);
    expect(await store.count(index, query)).toBe(within.length);
  }
}

const queries = (score, offset) =>
  fc.record(
    { min: score, max: score, offset, limit: fc.nat(30), descending: fc.boolean() },
    { requiredKeys: ['limit'] },
  );

export function indexesSuite(newUrl) {
  test('indexes follow any run of writes and deletes, with equal scores in byte order', async () => {
    const store = await open(await newUrl());
    const score = fc.constantFrom(-1, 0, 1, 2, 1.8e12, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER);
    const id = fc.constantFrom('9', '10', 'a', 'B', 'ab', 'é', '～', '🖖');
    const changes = fc.dictionary(id, fc.option(fc.record({ points: score }), { nil: undefined, freq: 3 }));
    const documents = {};
    for (const [change, query] of fc.sample(fc.tuple(changes, queries(score, fc.nat(5))), {
      seed: 1,
      numRuns: 200,
    })) {
      await save(store, change);
      await expectAnswers(store, sorted(Object.assign(documents, change)), query);
    }
  });

  test.each([1, 3, 400])('deep pages are right with 3,000 members on %i scores', async (scores) => {
    const store = await open(await newUrl());
    const documents = manyAccounts(3000, (number) => (number * 7) % scores);
    await save(store, documents);
    const entries = sorted(documents);
    const edges = [1990, 2000, 2995, 3000].map((offset) => ({ offset, limit: 20, descending: true }));
    const random = queries(fc.integer({ min: -1, max: scores }), fc.integer({ min: 900, max: 3100 }));
    for (const query of [...edges, ...fc.sample(random, { seed: 2, numRuns: 60, unbiased: true })]) {
      await expectAnswers(store, entries, query);
    }
  });

  test('only entries that were added or moved are announced', async () => {
    const store = await open(await newUrl());
    await save(store, { ann: { points: 1 }, ben: { points: 1 } });
    const announced = record(store, 'indexed');
    await save(store, { ann: { points: 1, note: 'same place' }, ben: { points: 2 } });
    await save(store, { ann: undefined });
    expect(announced).toEqual([
      [
        { index: 'ranked', member: 'ben', score: 2, ranked: true },
        { index: 'plain', member: 'ben', score: 2 },
      ],
    ]);
  });

  test('members come a page at a time in byte order, within their prefix', async () => {
    const store = await open(await newUrl());
    const all = [
      '',
      '(',
      '+',
      '-',
      'game',
      'game/1',
      'game/10',
      'game/2',
      'game/～',
      'game/🖖',
      'game0',
      'hush/1',
    ];
    await save(store, Object.fromEntries(all.map((id) => [id, { points: 0 }])));
    for (const prefix of [undefined, 'game/', 'hush/', 'none'])
      for (const after of [undefined, 'game/11', 'z', ...all])
        for (const limit of [0, 2, 99]) {
          const expected = all
            .filter((id) => id.startsWith(prefix ?? ''))
            .filter((id) => after === undefined || Buffer.from(id).compare(Buffer.from(after)) > 0);
          expect(await store.members('plain', { prefix, after, limit })).toEqual(expected.slice(0, limit));
        }
  });

  test('a negative offset is a slip, not an outage', async () => {
    const store = await open(await newUrl());
    const outages = record(store, 'outage');
    await expect(store.range('plain', { limit: 10, offset: -10 })).rejects.toThrow(RangeError);
    expect(outages).toEqual([]);
  });
}
