import KeyvRedis from '@keyv/redis';
import { Keyv } from 'keyv';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { openStore } from '../../src/store/open.js';
import { addPoint, save } from '../store/accounts.js';
import { backupOf, newJob } from '../store/backup-suite.js';
import { failureOf, open } from '../store/fixtures.js';
import { addressOf } from '../store/keyvs.js';
import { storeSuite } from '../store/suite.js';
import { command, newRedis } from './servers.js';

storeSuite(async () => (await newRedis()).url);

describe("as a host's Keyv", () => {
  storeSuite(
    async () => {
      const keyv = new Keyv(new KeyvRedis((await newRedis()).url));
      onTestFinished(() => keyv.disconnect());
      return addressOf(keyv);
    },
    { servesProcesses: false },
  );
});

async function refusal(url) {
  const error = await failureOf(openStore(url));
  expect(error.name).toBe('OperatorError');
  expect(error.message).toMatch(/^.*DATABASE_URL.*\.$/);
  expect(error.message).not.toContain('hunter');
  return error.message;
}

const withLogin = (redis, login) => redis.url.replace('//', `//${login}@`);

test('an ordinary Keyv reads the documents', async () => {
  const { url } = await newRedis();
  await save(await open(url), { ann: { points: 1, note: ':base64:AAAA' } });
  const keyv = new Keyv(new KeyvRedis(url), { namespace: 'rps-bot', useKeyPrefix: false });
  expect(await keyv.get('v1:account:ann').finally(() => keyv.disconnect())).toEqual({
    points: 1,
    note: ':base64:AAAA',
  });
});

test("other programs' keys are not saved, counted as data or replaced", async () => {
  const redis = await newRedis();
  const theirs = ['v1:account:ann', 'keyv::keyv:v1:account:ann', 'rps-bot:other', 'format'];
  await command(redis, 'MSET', ...theirs.flatMap((key) => [key, 'theirs']));
  const job = await backupOf({ ann: { points: 1 } }, redis.url);
  await restoreBackup(job);
  await restoreBackup(job, { force: true });

  const onNotice = vi.fn();
  expect(await writeBackup({ ...newJob(redis.url), onNotice })).toMatchObject({ documents: 1 });
  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/^Stop the bot first/)]]);
  expect(await command(redis, 'MGET', ...theirs)).toEqual(theirs.map(() => 'theirs'));
  const ours = (await command(redis, 'KEYS', '*')).filter((key) => !theirs.includes(key));
  expect(ours.filter((key) => !key.startsWith('rps-bot::'))).toEqual([]);
});

test('a password and a database number are used, and the password is never shown', async () => {
  const redis = await newRedis('--requirepass', 'hunter/2');
  const store = await open(`${withLogin(redis, ':hunter%2F2')}/3`);
  await addPoint(store, 'ann');
  expect(store.location).toBe(`${redis.url}/3`);
  expect((await open(withLogin(redis, 'default:hunter%2F2'))).isNew).toBe(true);

  expect(await refusal(withLogin(redis, ':hunter3'))).toContain('refused the login');
  expect(await refusal(redis.url)).toContain('refused the login');
  for (const login of [':hunter/2', ':hunter#2', ':hunter%', '127.0.0.1:1/hunter']) {
    expect(await refusal(withLogin(redis, login))).toContain('not a Redis address');
  }
});

test('a server that repeats a refused password is not quoted', async () => {
  const redis = await newRedis('--rename-command', 'AUTH', '');
  expect(await refusal(withLogin(redis, ':hunter2'))).toContain('refused the login');
});

test('a server that is frozen or down stops the start with a sentence', async () => {
  const redis = await newRedis();
  redis.freeze();
  expect(await refusal(redis.url)).toContain('did not answer');
  await redis.kill();
  expect(await refusal(withLogin(redis, ':hunter2'))).toContain(`Cannot connect to Redis at ${redis.url}`);
});

test("a bot blocks a restore into its own database only, and again after the server's restart", async () => {
  const redis = await newRedis();
  await open(`${redis.url}/0`);
  const job = await backupOf({ ann: { points: 1 } }, `${redis.url}/1`);
  expect(await restoreBackup(job)).toMatchObject({ documents: 1 });

  await redis.restart();
  await vi.waitFor(async () => expect(await command(redis, 'PUBSUB', 'CHANNELS')).toHaveLength(1), {
    timeout: 10_000,
  });
  await expect(restoreBackup({ ...job, databaseUrl: redis.url })).rejects.toThrow('A bot or another restore');
});

test('a user who may not use channels is warned, and can still restore and play', async () => {
  const redis = await newRedis();
  await command(redis, 'ACL', 'SETUSER', 'default', '-@pubsub');
  const onNotice = vi.fn();
  await restoreBackup({ ...(await backupOf({ ann: { points: 1 } }, redis.url)), onNotice });
  const store = await open(redis.url);
  expect(await addPoint(store, 'ann')).toBe(2);
  for (const warnings of [store.warnings, onNotice.mock.calls.flat()])
    expect(warnings).toEqual([expect.stringContaining('always stop the bot first')]);
});

test('a server without scripts stops the start', async () => {
  expect(await refusal((await newRedis('--rename-command', 'EVAL', '')).url)).toContain('EVAL');
});

test.each([
  ['', []],
  ['--appendonly no', ['appendonly yes']],
  ['--maxmemory 50mb --maxmemory-policy volatile-lru', []],
  ['--maxmemory 50mb --maxmemory-policy allkeys-lru', ['noeviction']],
  ['--appendonly no --rename-command CONFIG hidden', ['appendonly yes']],
  ['--appendonly no --rename-command INFO hidden', []],
])('a server with "%s" warns of %j', async (settings, remedies) => {
  const store = await open((await newRedis(...settings.split(' ').filter(Boolean))).url);
  expect(store.warnings).toEqual(remedies.map((remedy) => expect.stringContaining(remedy)));
  expect(await addPoint(store, 'ann')).toBe(1);
});
