import { expect, test } from 'vitest';
import { everythingStored } from '../commands/setup.js';
import { doEverything, STORES_EVERYTHING } from '../formats/everything.js';
import { expectSound } from '../formats/fixtures.js';
import { runCli } from '../support/process.js';
import { startWorld } from '../support/world.js';
import { command, newRedis } from './servers.js';

test.each(['user', 'server'])('beside a running bot, erase --%s leaves no key or document', async (kind) => {
  const redis = await newRedis();
  const world = await startWorld({ ...STORES_EVERYTHING, databaseUrl: redis.url });
  const id = kind === 'user' ? world.ann.id : world.sandbox.guildId;
  await doEverything(world);

  const erased = await runCli(['erase', `--${kind}`, id, '--yes'], { env: { DATABASE_URL: redis.url } });
  expect([erased.status, erased.stderr]).toEqual([0, '']);
  await world.wait(0);
  const clocks = await command(redis, 'ZRANGE', 'rps-bot::index:clocks', '0', '-1');
  expect(`${await everythingStored(world)} ${await command(redis, 'KEYS', '*')} ${clocks}`).not.toContain(id);
  expect(clocks).not.toEqual([]);
  await expectSound(redis.url, []);
});
