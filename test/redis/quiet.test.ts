import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { openStore } from '../../src/store/open.js';
import { launchBot, PATIENCE } from '../discord/gateway/setup.js';
import { addPoint } from '../store/accounts.js';
import { open } from '../store/fixtures.js';
import { discordForCli, READY, winMatch } from '../support/cli-bot.js';
import { freePort, runCli, scratchFolder, spawnCli } from '../support/process.js';
import { command, newRedis } from './servers.js';

async function idleBot() {
  const [redis, port, { env }] = [await newRedis(), await freePort(), await discordForCli()];
  const bot = spawnCli(['start'], { env: { ...env, DATABASE_URL: redis.url, RPS_HTTP_PORT: String(port) } });
  await bot.printed(READY);
  return { redis, bot, health: async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status };
}

test('a ping is one command', async () => {
  const redis = await newRedis();
  const store = await open(redis.url);
  await command(redis, 'CONFIG', 'RESETSTAT');
  await store.ping();

  const stats = await command(redis, 'INFO', 'commandstats');
  expect(stats.match(/(?<=^cmdstat_)(?!config)\w+:calls=\d+/gm)).toEqual(['set:calls=1']);
});

test('once a commit has failed, a ping passes only if a commit would', async () => {
  const redis = await newRedis();
  const store = await open(redis.url);
  await command(redis, 'ACL', 'SETUSER', 'default', '-eval');

  await expect(addPoint(store, 'ann')).rejects.toThrow('NOPERM');
  await expect(store.ping()).rejects.toThrow('NOPERM');
});

test.each([
  ['lost', 'kill', 'restart'],
  ['frozen', 'freeze', 'thaw'],
])('with nobody playing, a %s Redis shows in /healthz and is logged once', async (_, harm, mend) => {
  const { redis, bot, health } = await idleBot();
  expect(await health()).toBe(200);

  await redis[harm]();
  await bot.printed(/database is not working/);
  expect(await health()).toBe(503);
  await redis[mend]();
  await bot.printed(/database is working again/);
  expect(await health()).toBe(200);

  expect((await bot.stop()).stdout.match(/database is (not )?working/g)).toHaveLength(2);
});

test("a mounted game tells its host's logger", async () => {
  const redis = await newRedis();
  const logged = [];
  const write = (...line) => void logged.push(line.at(-1));
  const logger = { debug() {}, info() {}, warn: write, error: write };
  onTestFinished((await createRps({ databaseUrl: redis.url, logger })).close);

  await redis.kill();
  await vi.waitUntil(() => logged.length > 0, PATIENCE);
  await redis.restart();
  await vi.waitUntil(() => logged.length > 1, PATIENCE);

  expect(logged).toEqual([expect.stringMatching(/not working/), expect.stringMatching(/working again/)]);
});

test('the daily backup of Redis restores', async () => {
  const [redis, dir, { sandbox, env }] = [await newRedis(), scratchFolder(), await discordForCli()];
  const settings = { ...env, DATABASE_URL: redis.url, RPS_TESTING_MODE: 'true' };
  const first = spawnCli(['start'], { env: settings });
  await first.printed(READY);
  await winMatch(sandbox);
  await first.stop();

  await spawnCli(['start'], { env: { ...settings, RPS_BACKUP_DIR: dir } }).printed(/Saved the daily backup/);

  const restored = await runCli(['restore', join(dir, readdirSync(dir)[0])]);
  expect(restored).toMatchObject({ status: 0, stdout: expect.stringMatching(/Restored [1-9]/) });
});

test('an idle bot sends Redis two commands a minute', async () => {
  const redis = await newRedis();
  const { sandbox } = await discordForCli({ heartbeatMs: 60 * MINUTE });
  const store = await openStore(redis.url);
  onTestFinished(store.close);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const bot = await launchBot({ sandbox, store }).started;
  await winMatch(sandbox);
  await bot.sweep().then(bot.idle);
  const reads = vi.spyOn(store, 'range');
  await command(redis, 'CONFIG', 'RESETSTAT');

  for (let time = 0; time < 5 * MINUTE; time += SECOND / 2) {
    await vi.advanceTimersByTimeAsync(SECOND / 2);
    await reads.mock.results.at(-1)?.value;
  }

  const calls = [...(await command(redis, 'INFO', 'commandstats')).matchAll(/^cmdstat_(\w+):calls=(\d+)/gm)];
  const ours = calls.filter(([, name]) => name !== 'config').map(([, name, count]) => `${count} ${name}`);
  expect(ours).toEqual(['10 zrangebyscore']);
});
