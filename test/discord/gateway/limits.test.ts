import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { REST, Routes } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, SECOND } from '../../../src/base/time.js';
import { trackLimits } from '../../../src/discord/gateway/limits.js';
import { openCheckup } from '../../../src/discord/setup/checkup.js';
import { discordForCli, READY } from '../../support/cli-bot.js';
import { freePort, spawnCli } from '../../support/process.js';
import { startWorld } from '../../support/world.js';
import { benToMove, PATIENCE, TURN } from './setup.js';

const AN_HOUR = { status: 429, retryAfterSeconds: 3600, times: Infinity };
const GLOBAL = { ...AN_HOUR, scope: 'global' };
const BLOCKED = { status: 403, cloudflare: true, times: Infinity };
const count = (sandbox, kind) => sandbox.requests.filter((request) => request.kind === kind).length;

/** A REST under its own limits, with a clock that the test moves. */
async function limitedRest(api?) {
  const { sandbox } = await discordForCli();
  const [clock, logs] = [{ now: 0 }, []];
  const limits = trackLimits({ warn: (line) => logs.push(line) }, () => clock.now);
  const rest = new REST({ api: api ?? sandbox.apiUrl, ...limits.restOptions }).setToken(sandbox.token);
  const call = (route = Routes.gatewayBot()) => rest.get(route).catch((error) => error);
  return { sandbox, clock, logs, limits, call };
}

test('an hour’s global limit is logged once, is not tried again, and costs nobody their match', async () => {
  const world = await startWorld({ allowViolations: true });
  const { sandbox, ben, logs } = world;
  const board = await benToMove(world);
  const before = count(sandbox, 'callback');
  const lift = sandbox.fault({ on: 'callback', ...GLOBAL });

  sandbox.command(ben.user, world.channel, 'rps rules');
  await vi.waitUntil(() => logs.length > 0, PATIENCE);
  await world.wait(2 * TURN);
  await sandbox.command(ben.user, world.channel, 'rps rules').answer;

  expect(logs.map(({ msg }) => msg)).toEqual([expect.stringContaining('3600 s')]);
  expect(count(sandbox, 'callback')).toBe(before + 1);

  lift();
  await world.wait(HOUR - 2 * TURN);
  await ben.press(board, 'Paper');
  expect(board.score).toBe('(1-1)');
});

test.for(['shared', 'user'])('an hour’s %s limit on one answer silences nobody else', async (scope) => {
  const world = await startWorld();
  const { sandbox, ann, ben, logs } = world;
  const board = await benToMove(world);
  const elsewhere = sandbox.addPlace({ guildId: sandbox.addServer() });
  sandbox.fault({ on: 'callback', ...AN_HOUR, scope, times: 1 });

  sandbox.command(ann.user, world.channel, 'rps rules');
  await vi.waitUntil(() => logs.length > 0, PATIENCE);

  expect(await sandbox.command(ann.user, elsewhere, 'rps rules').answer).toMatchObject({ type: 4 });
  await ben.press(board, 'Paper');
  expect(board.score).toBe('(1-1)');
  expect(logs.map(({ msg }) => msg)).toEqual([expect.stringMatching(/one route.*3600 s/)]);
});

test('a short limit is waited out in silence', async () => {
  const { sandbox, call, logs } = await limitedRest();
  sandbox.fault({ on: 'gateway', status: 429, times: 2 });

  expect(await call()).toHaveProperty('url');
  expect(logs).toEqual([]);
});

test.for([3600, null])(
  'a limit on one route with the Retry-After %s fails one call',
  async (retryAfterSeconds) => {
    const { sandbox, call, limits } = await limitedRest();
    sandbox.fault({ on: 'gateway', ...AN_HOUR, retryAfterSeconds });

    expect(await call()).toMatchObject({ name: 'LimitError' });
    expect(count(sandbox, 'gateway')).toBe(1);
    expect(await call(Routes.currentApplication())).toHaveProperty('id');
    expect(limits.whyPaused()).toBeUndefined();
  },
);

test('a block with no stated end is logged once, and tried ever less often', async () => {
  const { sandbox, call, logs, clock } = await limitedRest();
  sandbox.fault({ on: 'gateway', ...BLOCKED });
  const waits = [];
  while (waits.length < 9) {
    const [{ waitMs }] = await Promise.all([call(), call()]);
    waits.push(waitMs / SECOND);
    clock.now += waitMs;
  }

  expect(waits).toEqual([0.5, 1, 2, 4, 8, 16, 32, 60, 60]);
  expect(count(sandbox, 'gateway')).toBe(9);
  expect(logs).toHaveLength(1);
});

test('a block stops every route, and lasts until a call gets through', async () => {
  const { sandbox, call, limits, clock } = await limitedRest();
  sandbox.fault({ on: 'gateway', ...AN_HOUR, cloudflare: true, times: 1 });

  await call();
  expect(await call(Routes.currentApplication())).toMatchObject({ waitMs: HOUR });
  clock.now += HOUR;
  expect(limits.whyPaused()).toContain("this host's IP address");
  await call();
  expect(limits.whyPaused()).toBeUndefined();
});

test.for([
  ['3600 s', 'application', AN_HOUR],
  ['3600 s', 'commands', AN_HOUR],
  ['IP address', 'application', BLOCKED],
])(
  'doctor says "%s" after a refusal of its %s call, and does not blame the token',
  async ([words, on, fault]) => {
    const { sandbox } = await discordForCli();
    sandbox.fault({ on, ...fault });

    const { message } = await openCheckup(sandbox.token, sandbox.apiUrl)
      .then(({ checkCommands }) => checkCommands([]))
      .catch((error) => error);

    expect(message).toContain(words);
    expect(message).not.toMatch(/token/i);
    expect(count(sandbox, on)).toBe(1);
  },
);

test('a start that is limited at login says so, and waits until it is stopped', async () => {
  const { sandbox, env } = await discordForCli();
  sandbox.fault({ on: 'gateway', ...AN_HOUR });
  const bot = spawnCli(['start'], { env });

  await bot.printed(/rate limit.*3600 s/);

  expect(await bot.stop()).toMatchObject({ status: 0, stderr: '' });
  expect(count(sandbox, 'gateway')).toBe(1);
});

test('/healthz names a block at start, and a long limit later; the log says that a proxy is not used', async () => {
  const { sandbox, env } = await discordForCli();
  const port = await freePort();
  const health = () =>
    fetch(`http://127.0.0.1:${port}/healthz`).then(async (page) => `${page.status} ${await page.text()}`);
  const lift = sandbox.fault({ on: () => true, ...BLOCKED });
  const bot = spawnCli(['start'], { env: { ...env, RPS_HTTP_PORT: `${port}`, HTTPS_PROXY: sandbox.apiUrl } });

  await bot.printed(/HTTPS_PROXY is set, but.*Cloudflare/s);
  expect(await health()).toMatch(/^503 Cloudflare/);
  lift();
  await bot.printed(READY);
  expect(await health()).toBe('200 ok\n');

  sandbox.fault({ on: 'callback', ...GLOBAL });
  sandbox.command(sandbox.addUser({ name: 'Ann' }), sandbox.addPlace(), 'rps rules');
  await bot.printed(/3600 s/);
  expect(await health()).toMatch(/^503 .*rate limit on all calls/);
});

test('a connection that Discord closes just as it is used again costs no call', async () => {
  let calls = 0;
  const server = createServer((request, response) => (++calls === 2 ? request.socket.end() : response.end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { call } = await limitedRest(`http://127.0.0.1:${server.address().port}`);

  expect([await call(), await call()]).toEqual([expect.any(ArrayBuffer), expect.any(ArrayBuffer)]);
  expect(calls).toBe(3);
});

test('a quiet bot answers on the connection that it has', async () => {
  const { sandbox, ann } = await startWorld();
  await ann.run('rules');
  const { accepted } = sandbox.connections;

  // By default the connection would be closed after four seconds.
  await sleep(6 * SECOND);
  await ann.run('rules');

  expect(sandbox.connections.accepted).toBe(accepted);
});
