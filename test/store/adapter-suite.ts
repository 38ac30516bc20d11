// What Keyv asks of an adapter. `@keyv/test-suite` covers the same ground, but needs a compiler to install.
import { setTimeout as sleep } from 'node:timers/promises';
import { Keyv } from 'keyv';
import { expect, test } from 'vitest';
import { keyvAdapter } from '../../src/store/keyv.js';
import { save } from './accounts.js';
import { open, openRaw } from './fixtures.js';

async function entriesOf(keyv) {
  const entries = [];
  for await (const entry of keyv.iterator()) entries.push(entry);
  return entries.sort();
}

export function adapterSuite(newUrl) {
  const keyvOn = async (url, options = {}) =>
    new Keyv(keyvAdapter(await openRaw(url)), { throwOnErrors: true, ...options });

  test('an ordinary Keyv reads the documents', async () => {
    const url = await newUrl();
    await save(await open(url), { ann: { points: 1, note: ':base64:AAAA' } });
    const keyv = await keyvOn(url, { useKeyPrefix: false });
    expect(await keyv.get('v1:account:ann')).toEqual({ points: 1, note: ':base64:AAAA' });
  });

  test('every kind of value comes back as it was set', async () => {
    const keyv = await keyvOn(await newUrl());
    for (const value of [false, null, 0, 1.5, '', ':x', `"'\\`, '✊\0', Buffer.from('a'), { a: [1] }]) {
      expect(await keyv.set('key', value)).toBe(true);
      expect(await keyv.get('key')).toEqual(value);
    }
  });

  test('has, delete and their plural forms tell a key that is there from one that is not', async () => {
    const keyv = await keyvOn(await newUrl());
    await keyv.setMany(['a', 'b', 'c'].map((key) => ({ key, value: key })));
    expect(await keyv.getMany(['a', 'x', 'b'])).toEqual(['a', undefined, 'b']);
    expect([await keyv.delete('a'), await keyv.delete('a')]).toEqual([true, false]);
    expect(await keyv.hasMany(['a', 'b'])).toEqual([false, true]);
    expect(await keyv.deleteMany(['b', 'c'])).toBe(true);
    expect(await keyv.getMany(['b', 'c'])).toEqual([undefined, undefined]);
  });

  test('a value expires', async () => {
    const keyv = await keyvOn(await newUrl());
    await Promise.all([keyv.set('a', 1, 1), keyv.set('b', 2, 1), keyv.set('c', 3, 600_000)]);
    await sleep(5);
    expect(await keyv.get('a')).toBeUndefined();
    expect(await entriesOf(keyv)).toEqual([['c', 3]]);
  });

  test('a namespace is read, listed and cleared by itself', async () => {
    const url = await newUrl();
    const [one, two] = [await keyvOn(url, { namespace: 'one' }), await keyvOn(url, { namespace: 'two' })];
    await Promise.all([one.set('a', 1), one.set('b', 2), two.set('a', 3)]);
    expect(Object.fromEntries(await entriesOf(one))).toEqual({ a: 1, b: 2 });
    await one.clear();
    expect([await one.get('a'), await two.get('a')]).toEqual([undefined, 3]);
  });
}
