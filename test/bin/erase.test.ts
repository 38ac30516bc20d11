import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { sqlitePath } from '../../src/store/open.js';
import { everythingStored } from '../commands/setup.js';
import { prepareRole, winTitle } from '../commands/titles.js';
import { doEverything, STORES_EVERYTHING } from '../formats/everything.js';
import { expectSound } from '../formats/fixtures.js';
import { CLI, launch, runCli, scratchFolder } from '../support/process.js';
import { beat, startDuel, startWorld } from '../support/world.js';

const NOBODY = '123456789012345678';

const erase = ({ databaseUrl }, ...flags) =>
  runCli(['erase', ...flags], { env: { DATABASE_URL: databaseUrl } });

/** Every row of every table, as text. */
function rowsOf({ databaseUrl }) {
  const database = new DatabaseSync(sqlitePath(databaseUrl));
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const rows = tables.flatMap(({ name }) =>
    database
      .prepare(`SELECT * FROM ${name}`)
      .all()
      .map((row) => `${name} ${Object.values(row).map(String).join(' ')}`),
  );
  database.close();
  return rows;
}

const documentsOf = (world) => rowsOf(world).filter((row) => row.startsWith('documents '));
const collectionsOf = (rows) => new Set(rows.flatMap((row) => /^documents v1:(\w+)/.exec(row)?.[1] ?? []));

function expectNoTrace(world, traces: RegExp) {
  const path = sqlitePath(world.databaseUrl);
  expect(rowsOf(world).filter((row) => traces.test(row))).toEqual([]);
  for (const file of [path, `${path}-wal`].filter(existsSync))
    expect(traces.test(readFileSync(file, 'latin1')), file).toBe(false);
}

test('beside a running bot, a user who did everything is left nowhere, and loses the champion role', async () => {
  const world = await startWorld(STORES_EVERYTHING);
  const { ann, sandbox } = world;
  await doEverything(world);
  const named = await world.store.count(`user:${ann.id}`);
  expect(ann.user.roles.size).toBe(1);

  const { status, stdout } = await erase(world, '--user', ann.id, '--yes');
  expect([status, stdout]).toEqual([0, expect.stringContaining(`user ${ann.id} from ${named} documents`)]);
  await world.wait(0);
  expect(ann.user.roles.size).toBe(0);
  expectNoTrace(world, new RegExp(`${ann.id}|Ann\\b`));
  await expectSound(world.databaseUrl, []);
  expect(world.logs).toEqual([]);
  expect(sandbox.violations).toEqual([]);
});

test('without a bot, the opponent wins at once, and the next bot takes the role back', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const { holders, setRole } = prepareRole(world);
  await setRole();
  await winTitle(world, ann, [ben, cat]);
  const dan = world.addPerson('Dan');
  const board = await startDuel(ann, dan, { points: 3 });
  await ann.press(board, 'Rock');
  await dan.press(board, 'Paper');
  await world.stopBot();

  expect((await erase(world, '--user', ann.id, '--yes')).status).toBe(0);
  expect(holders()).toEqual(['Ann']);
  await world.startBot();
  await world.wait(0);
  expect(holders()).toEqual([]);
  expect(await dan.record()).toBe('1 win, 0 losses');
  expect(await everythingStored(world)).not.toContain(ann.id);
});

test('a server where everything was done is in no key, document, index or free page, and others are untouched', async () => {
  const world = await startWorld(STORES_EVERYTHING);
  const { ann, ben, cat, mod, sandbox } = world;
  const other = sandbox.addPlace({ guildId: sandbox.addServer() });
  await beat(cat, mod, other);
  await mod.admin('ban', { player: cat.user }, other);
  await mod.run('arena', { 'starts-in': 30 }, other);
  const othersRows = rowsOf(world);
  const { lobby } = await doEverything(world);
  // Discord refuses the first stage's ping, so it stays in the outbox.
  sandbox.fault({ on: 'follow-up', status: 400, times: Infinity });
  await cat.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  const before = documentsOf(world);

  const { status, stdout } = await erase(world, '--server', sandbox.guildId, '--yes');
  const after = documentsOf(world);
  expect(status).toBe(0);
  expect(stdout).toContain(`Erased ${before.length - after.length} documents of server ${sandbox.guildId}`);
  const erased = before.filter((row) => !after.includes(row));
  expect([...collectionsOf(erased)].sort().join(' ')).toBe(
    'ban booking game history outbox player quota rivalry role season server',
  );
  const gameIds = erased.flatMap((row) => /^documents v1:game:(\d+)/.exec(row)?.[1] ?? []);
  const channelIds = erased.flatMap((row) => /"channelId":"(\d+)"/.exec(row)?.[1] ?? []);
  expectNoTrace(world, new RegExp([sandbox.guildId, ...new Set([...gameIds, ...channelIds])].join('|')));
  expect(rowsOf(world)).toEqual(expect.arrayContaining(othersRows.filter((row) => !row.includes('v1:hush'))));
  await expectSound(world.databaseUrl, []);

  world.logs.length = 0;
  await world.wait(10 * MINUTE);
  expect(world.logs).toEqual([]);
  await beat(ben, ann);
  expect(await ben.record()).toBe('1 win, 0 losses');
});

test.each([
  ['y\n', 0, 'Erased user'],
  ['\n', 1, 'Nothing was erased.'],
  ['no\n', 1, 'Nothing was erased.'],
  ['\x04', 1, 'Nothing was erased.'],
  ['\x03', 1, 'Nothing was erased.'],
])('in a terminal it asks first, and the answer %j gives status %i', async (answer, status, words) => {
  const world = await startWorld();
  await beat(world.ann, world.ben);
  const asTerminal = 'data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true';
  const flags = ['--import', asTerminal, CLI, 'erase', '--user', world.ann.id];
  const { child, printed, ended } = launch(process.execPath, flags, {
    env: { DATABASE_URL: world.databaseUrl },
  });
  await printed(/Erase user \d+ \(\d+ documents\) from .+ for good\? \[y\/N\]/);
  child.stdin.write(answer);
  await printed(new RegExp(words));
  child.stdin.end();

  const result = await ended;
  expect([result.status, result.stdout + result.stderr]).toEqual([status, expect.stringContaining(words)]);
  expect((await everythingStored(world)).includes(world.ann.id)).toBe(status === 1);
});

test('each mistake is named, and erases nothing', async () => {
  const world = await startWorld();
  const { ann, sandbox } = world;
  await beat(ann, world.ben);
  await world.stopBot();
  const before = rowsOf(world);
  for (const [flags, words] of [
    [['--user', ann.id], 'no terminal to ask in: add --yes'],
    [['--yes'], 'add --user <id> or --server <id>'],
    [['--yes', '--user', 'Ann'], '17 to 20 digits'],
    [['--yes', '--server', '0'], '17 to 20 digits'],
    [['--yes', '--user', NOBODY, '--user', ann.id], 'one id at a time'],
    [['--yes', '--user', ann.id, '--server', sandbox.guildId], 'cannot be used with'],
    [['--yes', '--user', sandbox.guildId], `Nothing is stored about user ${sandbox.guildId}`],
    [['--yes', '--server', ann.id], `Nothing is stored about server ${ann.id}`],
  ]) {
    const { status, stderr } = await erase(world, ...flags);
    expect([status, ...stderr.split('\n')]).toEqual([1, expect.stringContaining(words), '']);
  }
  expect(rowsOf(world)).toEqual(before);
});

test('a damaged document stops a server’s erasure, with the remedy', async () => {
  const world = await startWorld();
  await beat(world.ann, world.ben);
  await world.stopBot();
  const writes = new Map([[`v1:game:${NOBODY}`, '{']]);
  await world.backend.commit({ expected: new Map(), writes, removed: [], added: [] });
  const before = rowsOf(world);

  const { status, stderr } = await erase(world, '--server', world.sandbox.guildId, '--yes');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/v1:game:\d+ is not JSON: .*--skip-damaged/)]);
  expect(rowsOf(world)).toEqual(before);
});

test('in the wrong folder, it creates no database', async () => {
  const cwd = scratchFolder();
  const { status, stderr } = await runCli(['erase', '--user', NOBODY, '--yes'], { cwd });

  expect([status, stderr]).toEqual([1, expect.stringContaining('DATABASE_URL')]);
  expect(readdirSync(cwd)).toEqual([]);
});
