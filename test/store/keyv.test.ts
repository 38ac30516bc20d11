import { join } from 'node:path';
import { Keyv } from 'keyv';
import { KeyvFile } from 'keyv-file';
import { describe, expect, test, vi } from 'vitest';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { openStore } from '../../src/store/open.js';
import { scratchFolder } from '../support/process.js';
import { accounts, addPoint, manyAccounts, save } from './accounts.js';
import { failureOf, fill, open, openRaw, record } from './fixtures.js';
import { gameSuite } from './game-suite.js';
import { addressOf, faultyKeyv } from './keyvs.js';
import { storeSuite } from './suite.js';

const newFile = () => join(scratchFolder(), 'keyv.json');
const keyvIn = (filename) => new Keyv({ store: new KeyvFile({ filename, writeDelay: 0 }) });
const pointsOf = async (store, ...ids) =>
  Promise.all(ids.map(async (id) => (await store.get(accounts, id))?.points));

describe.each([
  ['new Keyv()', () => new Keyv()],
  ['keyv-file', () => keyvIn(newFile())],
])('%s', (_, newKeyv) => {
  storeSuite(async () => addressOf(newKeyv()), { servesProcesses: false });
  gameSuite(async () => addressOf(newKeyv(), COLLECTIONS));
});

test('keyv-file keeps documents and indexes across a clean restart', async () => {
  const file = newFile();
  await fill(addressOf(keyvIn(file)), manyAccounts(1200));
  const store = await open(addressOf(keyvIn(file)));
  expect(await store.range('ranked', { limit: 1, descending: true })).toEqual([
    { member: 'p1199', score: 1199 },
  ]);
  expect(await store.count('plain')).toBe(1200);
});

test.each([
  {},
  { namespace: 'rps-bot' },
  { namespace: undefined },
  { useKeyPrefix: false },
  { ttl: 1 },
  { serialize: (data) => btoa(JSON.stringify(data)), deserialize: (text) => JSON.parse(atob(text)) },
  { serialize: undefined, deserialize: undefined },
])(
  "with the options %j, records last, and the host's keys and options stay as they were",
  async (options) => {
    const map = new Map();
    const keyv = new Keyv({ store: map, ...options });
    await Promise.all([keyv.set('format', 'theirs', 0), keyv.set('expired', 'theirs', 1)]);
    const [theirs, settings] = [[...map], { ...keyv.opts }];
    const forbidden = [vi.spyOn(keyv, 'clear'), vi.spyOn(keyv, 'disconnect')];

    await fill(addressOf(keyv), { ann: { points: 1 } });
    await new Promise((resolve) => setTimeout(resolve, 5));
    const store = await open(addressOf(keyv));
    expect(await store.range('plain', { limit: 9 })).toEqual([{ member: 'ann', score: 1 }]);
    await store.close();

    expect([...map].filter(([key]) => !key.includes('rps-bot/'))).toEqual(theirs);
    expect(keyv.opts).toEqual(settings);
    expect(forbidden.flatMap(({ mock }) => mock.calls)).toEqual([]);
  },
);

test('a crash after any write leaves all of a commit or none', async () => {
  const map = new Map();
  const crashes = [];
  const store = await open(addressOf(faultyKeyv(map, () => void crashes.push(new Map(map)))));
  await save(store, { ann: { points: 1 }, ben: { points: 1 } });
  crashes.length = 0;
  await save(store, { ann: { points: 2 }, ben: undefined, cat: { points: 2 } });

  const outcomes = new Set();
  for (const left of crashes.splice(0)) {
    await fill(addressOf(new Keyv(left)), {});
    const restarted = await open(addressOf(new Keyv(left)));
    const listed = (await restarted.range('plain', { limit: 9 })).map(({ member }) => member);
    outcomes.add(`${await pointsOf(restarted, 'ann', 'ben', 'cat')} ${listed}`);
  }
  expect([...outcomes]).toEqual(['1,1, ann,ben', '2,,2 ann,cat']);
});

const throwing = () => {
  throw new Error('gone');
};

describe.each([
  ['throws', throwing, {}],
  ['throws, under throwOnErrors', throwing, { throwOnErrors: true }],
  ['fails without a word', () => true, {}],
])('when the adapter %s', (_, fail, options) => {
  async function setUp() {
    const [map, broken] = [new Map(), { pattern: /never/ }];
    const keyv = faultyKeyv(map, (method, key) => broken.pattern.test(`${method} ${key}`) && fail(), options);
    const store = await open(addressOf(keyv));
    await save(store, { ann: { points: 5 }, ben: { points: 5 } });
    return { store, keyv, broken, restarted: () => open(addressOf(new Keyv(new Map(map)))) };
  }

  test.each([/get/, /get.*ann/, /set/])('%s fails the update, and changes nothing', async (pattern) => {
    const { store, broken } = await setUp();
    broken.pattern = pattern;
    await expect(addPoint(store, 'ann')).rejects.toMatchObject({ name: 'StoreError' });
    broken.pattern = /never/;
    expect(await addPoint(store, 'ann')).toBe(6);
  });

  test.each([/set.*ann/, /delete/])(
    '%s loses nothing of a commit that is in the journal',
    async (pattern) => {
      const { store, broken, restarted } = await setUp();
      broken.pattern = pattern;
      await save(store, { ann: { points: 6 }, ben: undefined });
      await addPoint(store, 'cat');
      for (const reader of [store, await restarted()])
        expect(await pointsOf(reader, 'ann', 'ben', 'cat')).toEqual([6, undefined, 1]);
    },
  );

  test.each([/iterator/, /iterator.*ben/, /get.*ben/, /get.*journal/])(
    '%s stops the start',
    async (pattern) => {
      const { store, keyv, broken } = await setUp();
      await store.close();
      broken.pattern = pattern;
      await expect(openStore(addressOf(keyv))).rejects.toThrow('Your Keyv failed');
      broken.pattern = /never/;
      expect(await (await open(addressOf(keyv))).count('plain')).toBe(2);
    },
  );
});

test('a Keyv that is silently away as the start begins is not taken for an empty one', async () => {
  const map = new Map();
  await fill(addressOf(new Keyv(map)), { ann: { points: 1 } });
  let failuresLeft = 2;
  const keyv = faultyKeyv(map, () => failuresLeft-- > 0);
  await expect(openStore(addressOf(keyv))).rejects.toThrow('did not list');
});

test.each([
  ['a key is lost for good', {}, (map) => map.delete('keyv:rps-bot/v1:account:ann'), 1],
  ['one is lost with no key prefix', { useKeyPrefix: false }, (map) => map.delete('keyv:rps-bot/format'), 2],
  ['the journal is damaged', {}, (map) => map.set('keyv:rps-bot/journal', '{"value":"secret"}'), 2],
])('after %s, the remedy that is named works', async (_, options, harm, left) => {
  const map = new Map();
  const keyv = new Keyv({ store: map, ...options });
  await fill(addressOf(keyv), { ann: { points: 1 }, ben: { points: 2 } });
  harm(map);
  const { message } = await failureOf(openStore(addressOf(keyv)));
  expect(message).not.toContain('secret');
  await keyv.delete(/deleting the key (\S+)/.exec(message)[1]);
  expect(await (await open(addressOf(keyv))).count('plain')).toBe(left);
});

test('a purge takes a deleted key out of the journal', async () => {
  const map = new Map();
  const store = await open(addressOf(new Keyv(map)));
  await save(store, { ann: { points: 1 } });
  await save(store, { ann: undefined });
  await store.purge();
  expect(JSON.stringify([...map])).not.toContain('ann');
});

test('each of two processes warns of the other once, and one that merely follows another does not', async () => {
  const map = new Map();
  await fill(addressOf(new Keyv(map)), {});
  const first = await open(addressOf(new Keyv(map)));
  const warnings = record(first, 'warning');
  await addPoint(first, 'ann');
  expect(warnings).toEqual([]);

  const second = await open(addressOf(new Keyv(map)));
  const seconds = record(second, 'warning');
  for (const store of [first, second, first, second]) await addPoint(store, 'ann');
  expect([...warnings, ...seconds]).toEqual(Array(2).fill(expect.stringContaining('Another process')));
});

test('a second process that only opens the Keyv does not take back what the first commits meanwhile', async () => {
  const map = new Map();
  const first = await open(addressOf(new Keyv(map)));
  await addPoint(first, 'ann');
  const second = await openRaw(addressOf(new Keyv(map)));
  await addPoint(first, 'ann');
  await second.close();
  expect(await addPoint(first, 'ann')).toBe(3);
});
