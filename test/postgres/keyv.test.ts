import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import KeyvPostgres from '@keyv/postgres';
import { Keyv } from 'keyv';
import { afterAll, expect, test, vi } from 'vitest';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { openStore } from '../../src/store/open.js';
import { manyAccounts } from '../store/accounts.js';
import { fill, open } from '../store/fixtures.js';
import { gameSuite } from '../store/game-suite.js';
import { addressOf } from '../store/keyvs.js';
import { storeSuite } from '../store/suite.js';
import { launch, ROOT } from '../support/process.js';
import { sharedPostgres } from './servers.js';

const postgres = await sharedPostgres();

/** The adapter keeps one pool for all its instances, so each test has a table and not a database. */
const uri = postgres.url;
let tables = 0;
const newKeyv = async () => new Keyv(new KeyvPostgres({ uri, table: `keyv${++tables}` }));
afterAll(async () => {
  const keyv = await newKeyv();
  await keyv.get('ready').finally(() => keyv.disconnect());
});

storeSuite(async () => addressOf(await newKeyv()), { servesProcesses: false });
gameSuite(async () => addressOf(await newKeyv(), COLLECTIONS));

test('after kill -9, every commit that was confirmed is there, and no part of another', async () => {
  const keyv = new Keyv(new KeyvPostgres({ uri }));
  await keyv.get('ready');
  const script = fileURLToPath(new URL('mover.ts', import.meta.url));
  for (let kill = 0; kill < 15; kill++) {
    const mover = launch(process.execPath, ['--import', 'tsx', script, uri], { cwd: ROOT });
    await mover.printed(/moved/);
    await sleep(kill * 3);
    const confirmed = Number((await mover.stop('SIGKILL')).stdout.match(/\d+/g).at(-1));
    // The server finishes the statements that it has already been sent.
    await sleep(200);

    const store = await open(addressOf(keyv));
    const scores = (await store.range('plain', { limit: 99 })).map(({ score }) => score);
    await store.close();
    const moves = scores.at(-1);
    expect([confirmed, confirmed + 1]).toContain(moves);
    expect(scores).toEqual([...Array(15).fill(-moves), ...Array(15).fill(moves)]);
  }
});

test('a listing that fails part-way, which this adapter does not throw for, stops the start', async () => {
  const keyv = await newKeyv();
  await fill(addressOf(keyv), manyAccounts(50));
  const { query } = keyv.store;
  vi.spyOn(keyv.store, 'query').mockImplementation((text, values) =>
    text.includes('key > $2') ? Promise.reject(new Error('gone')) : query(text, values),
  );
  await expect(openStore(addressOf(keyv))).rejects.toThrow("listed 10 of the game's 52 keys");
});
