import { join } from 'node:path';
import { Client } from 'discord.js';
import { Keyv } from 'keyv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { documentsIn } from '../formats/fixtures.js';
import { faultyKeyv } from '../store/keyvs.js';
import { ROOT, runCli, scratchFolder } from '../support/process.js';

const BACKUP = join(ROOT, 'test/fixtures/format-1/backup.jsonl');
const documents = documentsIn(BACKUP).length;
const newFile = (name = 'backup.jsonl') => join(scratchFolder(), name);

async function game(options) {
  const rps = await createRps({ logger: { debug() {}, info() {}, warn() {}, error() {} }, ...options });
  onTestFinished(rps.close);
  return rps;
}

/** A client that never logs in. */
const newClient = () => new Client({ intents: [] });

test.each([
  [{ keyv: new Keyv(), databaseUrl: 'sqlite://:memory:' }, 'either keyv or databaseUrl'],
  [{ keyv: new Map() }, 'keyv'],
  [{ keyv: new Keyv({ store: { get() {}, set() {}, delete() {}, clear() {} } }) }, 'cannot list its keys'],
  [{ databaseUrl: 'mongodb://db/app' }, 'keyv option'],
])('wrong store number %# is refused with the reason', async (options, reason) => {
  await expect(createRps(options)).rejects.toThrow(reason);
});

test.each([
  ['a Keyv', () => ({ keyv: new Keyv() })],
  ['SQLite', () => ({ databaseUrl: `sqlite://${newFile('rps.db')}` })],
])("a release's backup goes into %s and out to the command line", async (_, newOptions) => {
  const [rps, file] = [await game(newOptions()), newFile()];
  expect(await rps.restore(BACKUP)).toEqual({ documents });
  await expect(rps.restore(BACKUP)).rejects.toThrow('{ force: true }');
  await rps.restore(BACKUP, { force: true });
  rps.attach(newClient());
  await expect(rps.restore(BACKUP, { force: true })).rejects.toThrow('already attached');

  const handlers = vi.spyOn(process, 'once');
  onTestFinished(() => handlers.mockRestore());
  expect(await rps.backup(file)).toEqual({ documents });
  expect(handlers).not.toHaveBeenCalled();
  expect((await runCli(['restore', file])).stdout).toContain(`Restored ${documents} documents`);
});

test("a restore deletes the game's keys, and none of the host's", async () => {
  const keyv = new Keyv();
  await Promise.all([keyv.set('v1:memory:1', 'theirs'), keyv.set('rps-bot/v1:memory:1', '{')]);
  const rps = await game({ keyv });
  await expect(rps.backup(newFile())).rejects.toThrow('v1:memory:1 is not JSON');
  expect(await rps.backup(newFile(), { skipDamaged: true })).toEqual({ documents: 0 });

  await rps.restore(BACKUP, { force: true });
  expect(await keyv.get(['v1:memory:1', 'rps-bot/v1:memory:1'])).toEqual(['theirs', undefined]);
});

test('a game cannot be attached during a restore, nor after an unfinished one until that is redone', async () => {
  const map = new Map();
  const isRestoring = () => map.get('keyv:rps-bot/format')?.includes('restoring');
  const first = await game({ keyv: faultyKeyv(map, (method) => method === 'set' && isRestoring()) });
  const restoring = first.restore(BACKUP);
  expect(() => first.attach(newClient())).toThrow('restore is under way');
  await expect(restoring).rejects.toThrow('unfinished');

  const second = await game({ keyv: new Keyv(map) });
  expect(() => second.attach(newClient())).toThrow('unfinished restore');
  await second.restore(BACKUP);
  second.attach(newClient());
});
