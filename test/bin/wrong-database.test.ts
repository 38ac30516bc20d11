import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applications, rememberApplication } from '../../src/referee/documents/application.js';
import { openStore } from '../../src/store/open.js';
import { discordForCli, READY, winMatch } from '../support/cli-bot.js';
import { runCli, scratchFolder, spawnCli } from '../support/process.js';

const LOST = 'records may have been lost';
const OTHER = '123456789012345678';

/** Starts and stops a bot, and gives its log. */
async function runBot(env, cwd = scratchFolder(), meanwhile = async () => {}) {
  const bot = spawnCli(['start'], { cwd, env: { ...env, RPS_TESTING_MODE: 'true' } });
  await bot.printed(READY);
  await meanwhile();
  return (await bot.stop()).stdout;
}

test('after a wiped disk the bot warns once, and a backup restores without --force', async () => {
  const { sandbox, env } = await discordForCli();
  const [first, wiped] = [scratchFolder(), scratchFolder()];
  const file = join(first, 'backup.jsonl');
  expect(await runBot(env, first, () => winMatch(sandbox))).not.toContain(LOST);
  await runCli(['backup', file], { cwd: first });

  expect((await runBot(env, wiped)).split(LOST)).toHaveLength(2);
  expect(await runBot(env, wiped)).not.toContain(LOST);
  expect((await runCli(['restore', file], { cwd: wiped })).status).toBe(0);
  expect((await runCli(['restore', file], { cwd: wiped })).stderr).toContain('already has data');
});

test('neither another program’s /rps nor a first start that needs two tries is taken for a loss', async () => {
  const { sandbox, env } = await discordForCli({ commands: [{ name: 'rps', description: 'Another' }] });
  // The first try registers /rps, and fails on /rps-admin.
  sandbox.fault({ on: ({ body }) => body?.name === 'rps-admin', status: 503, times: 4 });

  expect(await runBot(env)).not.toContain(LOST);
  expect(sandbox.requests.filter(({ kind }) => kind === 'commands')).toHaveLength(2);
});

test('a start after another application names both, and is remembered in its turn', async () => {
  const { sandbox, env } = await discordForCli();
  const DATABASE_URL = `sqlite://${join(scratchFolder(), 'rps.db')}`;
  const store = await openStore(DATABASE_URL);
  await rememberApplication(store, OTHER);

  const log = await runBot({ ...env, DATABASE_URL });
  expect(log).toContain(`last used by the application ${OTHER}, and this one is ${sandbox.bot.id}`);
  expect(log).toContain('give each its own');
  expect(await store.get(applications, 'latest')).toEqual({ applicationId: sandbox.bot.id });
  expect(await runBot({ ...env, DATABASE_URL })).not.toContain('last used by');
  await store.close();
});
