import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REST } from 'discord.js';
import { expect, test } from 'vitest';
import { examine } from '../../bin/doctor.js';
import { registerCommands } from '../../src/discord/setup/registration.js';
import { definitions } from '../../src/game-service.js';
import { loadSettings } from '../../src/host/settings.js';
import { writeRaw } from '../store/fixtures.js';
import { discordForCli } from '../support/cli-bot.js';
import { runCli, scratchFolder } from '../support/process.js';

/** The verdicts stand for Node, settings, database, token, commands, install contexts and endpoint. */
async function findings(env) {
  const lines = [];
  const load = () => loadSettings({ DATABASE_URL: 'sqlite://:memory:', ...env });
  await examine(load, (verdict, _, text) => lines.push({ verdict, text }));
  return {
    verdicts: lines.map(({ verdict }) => verdict).join(' '),
    remedy: lines.find(({ verdict }) => verdict === 'FAIL')?.text,
  };
}

test('a sound set-up passes, with no login, no write to Discord and no database left behind', async () => {
  const { sandbox, env } = await discordForCli({ commands: [{ name: 'ping', description: 'Pong' }] });
  const rest = new REST({ api: sandbox.apiUrl }).setToken(sandbox.token);
  await registerCommands(rest, definitions);
  const cwd = scratchFolder();
  const before = sandbox.requests.length;

  const { status, stdout } = await runCli(['doctor'], { env, cwd });

  expect(status).toBe(0);
  expect(readdirSync(cwd)).toEqual([]);
  expect(stdout).toMatch(
    new RegExp(`^(ok .+\n){7}\nInvite link: https://\\S+client_id=${sandbox.bot.id}\\S+\n$`),
  );
  expect(stdout).toContain('other commands (ping)');
  expect(stdout).not.toContain(sandbox.token);
  expect(sandbox.requests.slice(before).map(({ kind }) => kind)).toEqual(['application', 'commands']);
  expect(sandbox.identifies).toEqual([]);
});

test('one run names every fault, each with its remedy', async () => {
  const { env } = await discordForCli({
    integrationTypes: [0],
    interactionsEndpointUrl: 'https://example.invalid/',
  });
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'data'), '');

  const { status, stdout } = await runCli(['doctor'], { env, cwd });

  expect(status).toBe(1);
  expect(stdout.match(/^(ok|FAIL)/gm).join(' ')).toBe('ok ok FAIL ok FAIL FAIL FAIL');
  expect(stdout).toMatch(/set DATABASE_URL.*start the bot.*tick User Install.*clear it.*Invite link/s);
});

test('a damaged document is named, and the remedy works as it is written', async () => {
  const { env } = await discordForCli();
  const cwd = scratchFolder();
  const run = (file, ...args) => runCli(args, { cwd, env: { ...env, DATABASE_URL: `sqlite://${file}` } });
  copyFileSync('test/fixtures/format-1/store.db', join(cwd, 'old.db'));
  await writeRaw(`sqlite://${join(cwd, 'old.db')}`, 'v1:memory:1', '{');

  const { stdout } = await run('old.db', 'doctor');
  expect(stdout).toMatch(/^FAIL {2}Database: .*\(v1:memory:1 is not JSON\)/m);
  const [backup, restore] = [...stdout.matchAll(/"rps-bot (.+?)"/g)].map(([, words]) => words.split(' '));
  expect(await run('old.db', ...backup)).toMatchObject({
    status: 0,
    stderr: 'Left out: v1:memory:1 is not JSON.\n',
  });
  expect(await run('new.db', ...restore)).toMatchObject({ status: 0 });
  expect((await run('new.db', 'doctor')).stdout).toMatch(/^ok +Database: .*is undamaged/m);
});

test.each([
  [{ DISCORD_TOKEN: '' }, 'ok ok ok FAIL skip skip skip', 'DISCORD_TOKEN is not set'],
  [{ DISCORD_TOKEN: 'not.the.one' }, 'ok ok ok FAIL skip skip skip', 'Reset Token'],
  [{ RPS_TURN_SECONDS: '0' }, 'ok FAIL skip skip skip skip skip', 'RPS_TURN_SECONDS'],
])('with %j, what depends on it is not passed', async (settings, verdicts, remedy) => {
  const { env } = await discordForCli();

  expect(await findings({ ...env, ...settings })).toEqual({
    verdicts,
    remedy: expect.stringContaining(remedy),
  });
});

test('a network that is down is not blamed on the token', async () => {
  const { sandbox, env } = await discordForCli();
  sandbox.fault({ on: 'application', reset: true, times: Infinity });

  expect((await findings(env)).remedy).toContain('check the network');
});
