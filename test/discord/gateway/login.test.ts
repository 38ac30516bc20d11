import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { OperatorError } from '../../../src/base/operator-error.js';
import { DAY, SECOND } from '../../../src/base/time.js';
import { createConnection } from '../../../src/discord/gateway/connection.js';
import { trackLimits } from '../../../src/discord/gateway/limits.js';
import { waitBeforeIdentify } from '../../../src/discord/gateway/reconnects.js';
import { definitions } from '../../../src/game-service.js';
import { openStore } from '../../../src/store/open.js';
import { discordForCli } from '../../support/cli-bot.js';
import { runCli } from '../../support/process.js';
import { startRelay } from './relay.js';
import { launchBot, PATIENCE, sleepMachine } from './setup.js';

/** discord.js waits half a second before it reconnects, so a stray connection would show within this. */
const LONG_ENOUGH = 700;

async function setUp(options?) {
  const { sandbox, env } = await discordForCli(options);
  const store = await openStore('sqlite://:memory:');
  onTestFinished(store.close);
  return { sandbox, env, store, relay: await startRelay(sandbox) };
}

test('a bot that starts while the gateway refuses comes up later with one connection a shard, unless it was stopped', async () => {
  const [kept, dropped] = [await setUp({ shards: 2 }), await setUp({ shards: 2 })];
  const admissions = [kept, dropped].map(({ sandbox }) => sandbox.refuseGateway());
  const [keptBot, droppedBot] = [launchBot(kept), launchBot(dropped)];
  await Promise.all([keptBot.logged('Trying again'), droppedBot.logged('Trying again')]);

  for (const admit of admissions) admit();
  await droppedBot.stop();
  await keptBot.started;

  expect(kept.sandbox.connectedShards().sort()).toEqual([0, 1]);
  expect(kept.sandbox.identifies).toHaveLength(2);
  await expect(droppedBot.started).rejects.toThrow('aborted');
  expect(dropped.sandbox.identifies).toEqual([]);
});

test('a command that arrives together with READY is answered', async () => {
  const setting = await setUp();
  const { sandbox } = setting;
  const [ann, place] = [sandbox.addUser({ name: 'Ann' }), sandbox.addPlace()];
  const answer = new Promise((resolve) => {
    sandbox.events.once('connect', () => resolve(sandbox.command(ann, place, 'rps rules').answer));
  });
  launchBot(setting);

  expect(await answer).toMatchObject({ type: 4 });
});

test('a bot that is stopped while it reconnects, or before it is ready, stays away', async () => {
  const [reconnecting, unready] = [await setUp(), await setUp()];
  const first = launchBot(reconnecting);
  const { connected } = await first.started;
  const identified = new Promise((resolve) => {
    unready.relay.onIdentify = resolve;
  });
  const second = launchBot(unready, { apiUrl: unready.relay.apiUrl });
  await identified;
  reconnecting.sandbox.dropGateway();
  await vi.waitUntil(() => !connected(), PATIENCE);

  await Promise.all([first.stop(), second.stop(), sleep(LONG_ENOUGH)]);

  expect(reconnecting.sandbox.connectedShards()).toEqual([]);
  expect(unready.relay.connections).toBe(1);
});

test.for([
  [4004, 'DISCORD_TOKEN'],
  [4010, 'RPS_SHARD_COUNT'],
  [4011, 'RPS_SHARD_COUNT'],
  [4014, 'close code 4014'],
])('close code %i is one sentence about %s, at login or later', async ([code, words]) => {
  const setting = await setUp();
  const { sandbox, relay } = setting;
  const bot = await launchBot(setting).started;
  relay.onIdentify = (socket) => socket.close(code);

  sandbox.dropGateway(code);
  const later = await bot.failed;
  const atLogin = await launchBot(setting, { apiUrl: relay.apiUrl }).started.catch((error) => error);

  for (const error of [atLogin, later]) {
    expect(error).toBeInstanceOf(OperatorError);
    expect(error.message).toContain(words);
  }
  expect(bot.connected()).toBe(false);
});

test('a fatal close at login ends the process with that sentence', async () => {
  const { env, relay } = await setUp();
  relay.onIdentify = (socket) => socket.close(4011);

  const { status, stderr } = await runCli(['start'], { env: { ...env, DISCORD_API_URL: relay.apiUrl } });

  expect(status).toBe(1);
  expect(stderr).toMatch(/^Discord refused the bot's shards .*\.\n$/);
  expect(relay.connections).toBe(1);
});

test('a start waits when few of the day’s logins are left, and can be stopped meanwhile', async () => {
  const setting = await setUp();
  const { relay } = setting;
  relay.limit.remaining = 100;
  const bot = launchBot(setting, { apiUrl: relay.apiUrl });

  await bot.logged('Waiting 864 s');
  await bot.stop();

  expect(relay.connections).toBe(0);
});

test('so does a bot whose every login is called invalid', async () => {
  const setting = await setUp();
  const { relay } = setting;
  relay.onIdentify = (socket) => {
    relay.limit.remaining = 100;
    sleepMachine(10 * SECOND);
    socket.send(JSON.stringify({ op: 9, d: false }));
  };

  await launchBot(setting, { apiUrl: relay.apiUrl }).logged('Waiting 864 s');

  expect(relay.connections).toBe(1);
});

test.for([1, 7, 40, 400])(
  'a day of crashes every second leaves logins to spare, with %i shards',
  (shards) => {
    let remaining = 1000;
    for (let time = 0; ; time += SECOND) {
      time += waitBeforeIdentify(
        { total: 1000, remaining, reset_after: DAY - time, max_concurrency: 1 },
        shards,
      );
      if (time >= DAY) break;
      remaining -= shards;
    }

    expect(remaining).toBeGreaterThan(0);
    expect(remaining).toBeLessThan(500);
  },
);

test('the standalone client keeps no user, member, channel or message that it meets', async () => {
  const { sandbox } = await discordForCli({ commands: definitions, guilds: 2 });
  const places = [sandbox.addPlace(), sandbox.addPlace({ guildId: sandbox.addServer() })];
  const log = pino({ enabled: false });
  const { client, login, close } = createConnection({ api: sandbox.apiUrl, log, limits: trackLimits(log) });
  onTestFinished(close);
  await Promise.all([login(sandbox.token), once(client, 'clientReady')]);

  for (const place of places) {
    const [ann, opponent] = [sandbox.addUser({ name: 'Ann' }), sandbox.addUser({ name: 'Ben' })];
    sandbox.command(ann, place, 'rps challenge', { opponent });
    await once(client, 'interactionCreate');
  }

  expect(
    client.guilds.cache.map(({ members, channels }) => members.cache.size + channels.cache.size),
  ).toEqual([0, 0]);
  expect([client.users.cache.size, client.channels.cache.size]).toEqual([0, 0]);
});

test('when the resume host refuses, the bot goes back to the main gateway', async () => {
  const setting = await setUp();
  const { sandbox } = setting;
  const bot = await launchBot(setting).started;
  sandbox.refuseResume();

  sandbox.dropGateway();
  await vi.waitUntil(() => sandbox.identifies.length === 2 && bot.connected(), PATIENCE);

  expect(
    await sandbox.command(sandbox.addUser({ name: 'Ann' }), sandbox.addPlace(), 'rps rules').answer,
  ).toMatchObject({ type: 4 });
});
