import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Keyv } from 'keyv';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { watchStore } from '../../src/host/store-watch.js';
import { openBackend } from '../../src/store/open.js';
import { createStore } from '../../src/store/store.js';
import { benToMove, launchBot, PATIENCE, TURN } from '../discord/gateway/setup.js';
import { documentsIn } from '../formats/fixtures.js';
import { newRedis } from '../redis/servers.js';
import { accounts, addPoint } from '../store/accounts.js';
import { failureOf, open } from '../store/fixtures.js';
import { discordForCli, READY, winMatch } from '../support/cli-bot.js';
import { PASSWORD, sql } from '../support/postgres.js';
import { runCli, scratchFolder, spawnCli } from '../support/process.js';
import { newProxy } from '../support/proxy.js';
import { beat, startWorld } from '../support/world.js';
import { newPostgres } from './servers.js';

const END_CONNECTIONS =
  "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'rps-bot'";

test.each([
  ['the server ended every connection', ({ postgres }) => sql(postgres.url, END_CONNECTIONS)],
  ['a router forgot every connection', ({ proxy }) => proxy.forgetConnections()],
  ['a restart of the server', ({ postgres }) => postgres.restart()],
])('the first press after %s is answered, and counts once', async (_, harm) => {
  const postgres = await newPostgres();
  const proxy = await newProxy(postgres);
  const world = await startWorld({ databaseUrl: proxy.url });
  const board = await benToMove(world);
  await Promise.all(Array.from({ length: 9 }, () => world.store.count('clocks')));

  await harm({ postgres, proxy });
  await world.ben.press(board, 'Scissors');

  expect([board.score, world.logs]).toEqual(['(2-0)', []]);
});

test('a commit that meets a cut connection is sent again, and one whose answer is lost counts once', async () => {
  const proxy = await newProxy(await newPostgres());
  const store = await open(proxy.url);
  await store.update('ann', async (transaction) => {
    await transaction.get(accounts, 'ann');
    proxy.forgetConnections();
    transaction.put(accounts, 'ann', { points: 1 });
  });

  proxy.loseNextAnswerTo('apply_commits');
  expect(await failureOf(addPoint(store, 'ann'))).toMatchObject({ mayHaveCommitted: true });
  expect(await store.get(accounts, 'ann')).toEqual({ points: 2 });
});

test('a frozen server fails a call, and works again once it has thawed', async () => {
  const postgres = await newPostgres();
  const store = await open(postgres.url);
  postgres.freeze();
  await expect(addPoint(store, 'ann')).rejects.toThrow('did not answer in time');
  postgres.thaw();
  expect(await addPoint(store, 'ann')).toBe(1);
});

test('an idle bot queries once an hour, health checks included', async () => {
  const backend = await openBackend((await newPostgres()).url);
  const spies = Object.keys(backend).flatMap((name) =>
    typeof backend[name] === 'function' ? vi.spyOn(backend, name) : [],
  );
  const store = createStore(backend);
  onTestFinished(store.close);
  const { sandbox } = await discordForCli({ heartbeatMs: 24 * HOUR });
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
  });
  onTestFinished(() => void vi.useRealTimers());
  const watch = watchStore(store, 'postgres://', console);
  await (await launchBot({ sandbox, store }).started).sweep();
  await watch.works();
  for (const spy of spies) spy.mockClear();

  for (let time = 0; time < 2.5 * HOUR; time += 10 * SECOND) {
    vi.advanceTimersByTime(10 * SECOND);
    expect(await watch.works()).toBe(true);
    await backend.range.mock.results.at(-1)?.value;
  }

  expect(spies.flatMap(({ mock }) => mock.calls.map(([index]) => index))).toEqual(['clocks', 'clocks']);
});

test('an interaction makes a bot look for the alarms that another process has set', async () => {
  const world = await startWorld({ databaseUrl: (await newPostgres()).url });
  const unheard = await world.ben.run('open');
  // The bot's last look came before the alarm was set.
  vi.spyOn(world.store, 'range').mockResolvedValueOnce([]);
  await world.wait(0);
  world.skip(TURN + MINUTE);

  await world.cat.run('rules');
  await vi.waitUntil(() => unheard.text.includes('lapsed'), PATIENCE);
});

test('the bot names its database and the source of the setting, and its daily backup visits every other store', async () => {
  const [postgres, dir, { sandbox, env }] = [await newPostgres(), scratchFolder(), await discordForCli()];
  const settings = { ...env, DATABASE_URL: postgres.url, RPS_TESTING_MODE: 'true' };
  const first = spawnCli(['start'], { env: settings });
  await first.printed(READY);
  await winMatch(sandbox);
  const { status, stdout } = await first.stop();
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining(
      `database at postgres://127.0.0.1:${postgres.port}/postgres (DATABASE_URL from the environment)`,
    ),
  ]);
  expect(stdout).not.toContain(PASSWORD);
  expect((await runCli(['doctor'], { env: settings })).stdout).toMatch(/^ok +Database: .* is undamaged/m);
  await spawnCli(['start'], { env: { ...settings, RPS_BACKUP_DIR: dir } }).printed(/Saved the daily backup/);

  const [daily, moving] = [join(dir, readdirSync(dir)[0]), join(dir, 'moving.jsonl')];
  const mounted = await createRps({ keyv: new Keyv(), logger: pino({ enabled: false }) });
  await mounted.restore(daily);
  await mounted.backup(moving).finally(mounted.close);
  for (const url of [(await newRedis()).url, `sqlite://${dir}/rps.db`, await postgres.newDatabase()]) {
    for (const command of ['restore', 'backup']) {
      expect(await runCli([command, moving], { env: { DATABASE_URL: url } })).toMatchObject({ status: 0 });
    }
  }
  expect(documentsIn(daily)).not.toEqual([]);
  expect(new Set(documentsIn(moving))).toEqual(new Set(documentsIn(daily)));
});

test.each(['user', 'server'])('beside a running bot, erase --%s leaves no row', async (kind) => {
  const { url } = await newPostgres();
  const world = await startWorld({ databaseUrl: url });
  const id = kind === 'user' ? world.ann.id : world.sandbox.guildId;
  await beat(world.ann, world.ben);
  const tables = ['documents', 'entries', 'tallies'].map((name) => `SELECT t::text FROM rps_bot.${name} t`);
  const everything = async () => JSON.stringify(await sql(url, tables.join(' UNION ')));
  expect(await everything()).toContain(id);

  const erased = await runCli(['erase', `--${kind}`, id, '--yes'], { env: { DATABASE_URL: url } });
  expect([erased.status, erased.stderr]).toEqual([0, '']);
  expect(await everything()).not.toContain(id);
});
