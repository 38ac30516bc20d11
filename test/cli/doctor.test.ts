import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REST } from 'discord.js';
import { expect, test } from 'vitest';
import { commands } from '../../commands/index.js';
import { registerCommands } from '../../src/discord/registration.js';
import { discordForCli } from '../support/cli-bot.js';
import { runCli, scratchFolder } from '../support/process.js';

/** The verdicts stand for Node, settings, database, token, commands, install contexts and endpoint. */
async function doctor(env, cwd) {
  const { status, stdout, stderr } = await runCli(['doctor'], { env, cwd });
  expect(stderr).toBe('');
  expect(stdout).not.toContain(env.DISCORD_TOKEN);
  return { status, stdout, verdicts: stdout.match(/^(ok|FAIL|skip)/gm).join(' ') };
}

test('a sound set-up passes, with no login and no write to Discord', async () => {
  const { sandbox, env } = await discordForCli();
  const rest = new REST({ api: sandbox.apiUrl }).setToken(sandbox.token);
  await registerCommands(
    rest,
    sandbox.bot.id,
    commands.map(({ definition }) => definition),
  );
  const before = sandbox.requests.length;

  const { stdout, ...result } = await doctor(env);

  expect(result).toEqual({ status: 0, verdicts: 'ok ok ok ok ok ok ok' });
  expect(stdout).toMatch(new RegExp(`Invite link: https://\\S+client_id=${sandbox.bot.id}\\S+\n$`));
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

  const { stdout, ...result } = await doctor(env, cwd);

  expect(result).toEqual({ status: 1, verdicts: 'ok ok FAIL ok FAIL FAIL FAIL' });
  expect(stdout).toMatch(/set DATABASE_URL.*start the bot.*tick User Install.*clear it.*Invite link/s);
});

test.each([
  [{ DISCORD_TOKEN: 'not.the.one' }, 'ok ok ok FAIL skip skip skip', 'Reset Token'],
  [{ RPS_TURN_SECONDS: '0' }, 'ok FAIL skip skip skip skip skip', 'RPS_TURN_SECONDS'],
])('with %j, what depends on it is not passed', async (settings, verdicts, remedy) => {
  const { env } = await discordForCli();

  expect(await doctor({ ...env, ...settings })).toEqual({
    status: 1,
    verdicts,
    stdout: expect.stringContaining(remedy),
  });
});

test('a network that is down is not blamed on the token', async () => {
  const { sandbox, env } = await discordForCli();
  sandbox.fault({ on: 'application', reset: true, times: Infinity });

  expect(await doctor(env)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('check the network'),
  });
});
