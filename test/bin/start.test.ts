import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { textOf } from '../../src/sandbox/message.js';
import { discordForCli, READY, winMatch } from '../support/cli-bot.js';
import { CLI, freePort, holdPort, launch, runCli, scratchFolder, spawnCli } from '../support/process.js';

const PATIENCE = { timeout: 20_000 };
const messages = (stdout) =>
  stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).msg);

function expectSentence({ status, stderr }, words) {
  expect(status).toBe(1);
  expect(stderr.split('\n')).toEqual([expect.stringContaining(words), '']);
}

test('a first run needs only a token, and after kill -9 the match goes on', async () => {
  const { sandbox } = await discordForCli();
  const cwd = scratchFolder();
  const database = join(cwd, 'data', 'rps-bot.db');
  const env = { DISCORD_API_URL: sandbox.apiUrl, RPS_TESTING_MODE: 'true' };
  writeFileSync(join(cwd, '.env'), `\uFEFFDISCORD_TOKEN="Bot ${sandbox.token}"\r\n`, 'utf16le');
  const [ann, place] = [sandbox.addUser({ name: 'Ann', permissions: 1n << 5n }), sandbox.addPlace()];

  const first = spawnCli(['start'], { cwd, env });
  const [, invite] = await first.printed(READY);
  const board = await sandbox.command(ann, place, 'rps start', { points: 1 }).answer;
  const { stdout } = await first.stop('SIGKILL');

  expect(invite).toBe(
    `https://discord.com/oauth2/authorize?client_id=${sandbox.bot.id}&scope=bot+applications.commands&permissions=0`,
  );
  expect(messages(stdout)).toContain(`Created a new database at ${database} (DATABASE_URL is not set)`);
  expect(stdout).not.toContain(sandbox.token);
  expect(sandbox.identifies).toEqual([{ shard: 0, shardCount: 1, intents: 0 }]);

  const second = spawnCli(['start'], { cwd, env: { ...env, LOG_LEVEL: 'error' } });
  await second.printed(READY);
  const final = await sandbox.press(ann, board.message, 'Paper').answer;

  expect(textOf(final.message)).toContain('Congratulations! You won!');
  expect(sandbox.requests.filter(({ kind }) => kind === 'register')).toHaveLength(2);

  const offered = sandbox.offeredCommands(ann, place);
  const samples = {
    points: 1,
    opponent: sandbox.addUser({ name: 'Ben' }),
    player: sandbox.addUser({ name: 'Cat' }),
    move: 'rock',
  };
  expect(offered.length).toBeGreaterThanOrEqual(8);
  for (const { name, options } of offered) {
    const needed = options
      .filter(({ required }) => required)
      .map((option) => [option.name, samples[option.name]]);
    const { message } = await sandbox.command(ann, place, name, Object.fromEntries(needed)).answer;
    expect(textOf(message), name).not.toMatch(/^$|went wrong|does not know/);
  }
  expect(sandbox.violations).toEqual([]);
  expect(messages((await second.stop()).stdout)).toContain(
    `Using the database at ${database} (DATABASE_URL is not set)`,
  );
});

describe('one sentence, and a non-zero exit', () => {
  test('with no token, before anything is created', async () => {
    const { sandbox } = await discordForCli();
    const cwd = scratchFolder();

    expectSentence(
      await runCli(['start'], { cwd, env: { DISCORD_API_URL: sandbox.apiUrl } }),
      'DISCORD_TOKEN',
    );
    expect(existsSync(join(cwd, 'data'))).toBe(false);
  });

  test('with a wrong token, which is not repeated', async () => {
    const { env } = await discordForCli();
    const result = await runCli(['start'], { env: { ...env, DISCORD_TOKEN: 'not.the.one' } });

    expectSentence(result, 'DISCORD_TOKEN');
    expect(result.stdout + result.stderr).not.toContain('not.the.one');
  });

  test('with a data path that cannot be written', async () => {
    const { sandbox, env } = await discordForCli();
    const cwd = scratchFolder();
    // Permissions do not stop root, but a file in place of the folder stops anyone.
    writeFileSync(join(cwd, 'data'), '');

    expectSentence(await runCli(['start'], { cwd, env }), join(cwd, 'data', 'rps-bot.db'));
    expect(sandbox.requests).toEqual([]);
  });

  test('with a port in use', async () => {
    const { env } = await discordForCli();
    const { port } = await holdPort();

    expectSentence(
      await runCli(['start'], { env: { ...env, RPS_HTTP_PORT: `${port}` } }),
      `Port ${port} is in use`,
    );
  });

  test('when the token is revoked later', async () => {
    const { sandbox, env } = await discordForCli();
    const bot = spawnCli(['start'], { env });
    await bot.printed(READY);

    sandbox.dropGateway(4004);

    expectSentence(await bot.ended, 'DISCORD_TOKEN');
  });
});

test('/healthz follows the gateway, and /metrics counts a match without naming anyone', async () => {
  const { sandbox, env } = await discordForCli({ integrationTypes: [0] });
  const port = await freePort();
  const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
  const health = async () => (await get('/healthz')).status;
  const release = new AbortController();
  sandbox.fault({ on: 'application', until: new Promise((resolve) => (release.signal.onabort = resolve)) });
  const bot = spawnCli(['start'], { env: { ...env, RPS_HTTP_PORT: `${port}`, RPS_TESTING_MODE: 'true' } });

  await bot.printed(/new database/);
  expect(await health()).toBe(503);
  release.abort();
  await bot.printed(READY);
  await bot.printed(/tick User Install/);
  expect(await health()).toBe(200);

  await winMatch(sandbox);
  await expect.poll(async () => (await get('/metrics')).text(), PATIENCE).toContain('{outcome="ok"} 2');
  const metrics = await (await get('/metrics')).text();
  expect(metrics).toContain('rps_matches_total{kind="solo"} 1');
  expect(metrics).toContain('rps_answer_seconds_count 2');
  expect(metrics).toContain('rps_commit_conflicts_total 0');
  expect(metrics).toContain('nodejs_eventloop_lag_p99_seconds');
  expect(metrics).not.toMatch(/(?<![.\d])\d{17}/);

  sandbox.refuseGateway();
  sandbox.dropGateway();
  await expect.poll(health, PATIENCE).toBe(503);
});

describe.skipIf(process.platform === 'win32')('signals, which Windows cannot send to a child', () => {
  test('SIGTERM finishes the press under way', async () => {
    const { sandbox, env } = await discordForCli();
    const bot = spawnCli(['start'], { env });
    await bot.printed(READY);
    sandbox.fault({ on: 'callback', until: bot.printed(/Stopping/), delayMs: 400 });
    const { answer } = sandbox.command(sandbox.addUser({ name: 'Ann' }), sandbox.addPlace(), 'rps start', {
      points: 3,
    });
    await vi.waitUntil(() => sandbox.requests.some(({ kind }) => kind === 'callback'), {
      ...PATIENCE,
      interval: 5,
    });

    const ended = bot.stop('SIGTERM');

    expect(await Promise.race([answer, ended])).toMatchObject({ type: 4 });
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });

  test('with no network it keeps trying, until Ctrl-C', async () => {
    const { sandbox, env } = await discordForCli();
    sandbox.fault({ on: () => true, reset: true, times: Infinity });
    const bot = spawnCli(['start'], { env });
    await bot.printed(/"level":40/);

    expect(await bot.stop('SIGINT')).toMatchObject({ status: 0, stderr: '' });
  });
});

describe.skipIf(process.platform !== 'linux')('a log that cannot be written costs no match', () => {
  test.for([
    ['a full disk', 'exec "$@" > /dev/full'],
    ['a closed pipe', 'exec "$@"'],
  ])('%s', async ([, script]) => {
    const { sandbox, env } = await discordForCli();
    const bot = launch('sh', ['-c', script, 'sh', process.execPath, CLI, 'start'], {
      env: { ...env, RPS_TESTING_MODE: 'true' },
    });
    bot.child.stdout.destroy();
    await vi.waitUntil(() => sandbox.connectedShards().length > 0, PATIENCE);

    expect(textOf(await winMatch(sandbox))).toContain('You won!');
    expect(await bot.stop()).toMatchObject({ status: 0, stderr: '' });
  });
});
