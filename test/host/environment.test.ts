import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvironment, sourcesOf } from '../../src/host/environment.js';
import { discordForCli, READY } from '../support/cli-bot.js';
import { runCli, scratchFolder, spawnCli } from '../support/process.js';

function folderWith(contents, name = '.env') {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), contents);
  return folder;
}

test.each([
  ['DISCORD_TOKEN=secret\r\nLOG_LEVEL=', { HOME: '/' }, 'DISCORD_TOKEN', 'no setting'],
  ['PORT=1', { PORT: '2' }, 'PORT (overridden by the environment)', 'PORT'],
  ['PORT=1', { PORT: '""', LOG_LEVEL: 'warn' }, 'PORT', 'LOG_LEVEL'],
  ['discord_token=secret', {}, 'discord_token (not a setting of this bot)', 'no setting'],
  ['set DISCORD_TOKEN=secret\nsecret.alone\n# DISCORD_TOKEN=secret', {}, 'no setting', 'no setting'],
  ['DISCORD_TOKEN=secret\nDISCORD_TOKEN=', {}, 'no setting', 'no setting'],
])('%j with %j is described by its names alone', (contents, variables, inFile, inEnvironment) => {
  const file = join(folderWith(contents), '.env');

  expect(sourcesOf(readEnvironment(file, variables))).toBe(
    `Read ${file}, which gives ${inFile}. The environment gives ${inEnvironment}.`,
  );
});

test("a token in Notepad's .env.txt is missed, with the name of the file that was looked for", async () => {
  const { sandbox } = await discordForCli();
  const cwd = folderWith('DISCORD_TOKEN=a.b', '.env.txt');

  const { stderr } = await runCli(['start'], { cwd, env: { DISCORD_API_URL: sandbox.apiUrl } });

  expect(stderr).toMatch(/^DISCORD_TOKEN is not set/);
  expect(stderr).toContain(`There is no file ${join(cwd, '.env')}.`);
});

test("every command says that a host's own DATABASE_URL is the wrong one", async () => {
  const cwd = folderWith('DATABASE_URL=sqlite://club.db');
  const env = { ...(await discordForCli()).env, DATABASE_URL: 'mongodb://ann:secret@db/app' };

  for (const args of [['start'], ['doctor'], ['backup', 'b.jsonl'], ['restore', 'b.jsonl']]) {
    const { status, stdout, stderr } = await runCli(args, { cwd, env });
    expect(status).toBe(1);
    expect(stdout + stderr).toContain('DATABASE_URL (overridden by the environment)');
    expect(stdout + stderr).toContain('keyv option');
    expect(stdout + stderr).not.toContain('secret');
  }
});

test('the start-up line says that the database was named in .env', async () => {
  const cwd = folderWith('DATABASE_URL=sqlite://club.db');
  const bot = spawnCli(['start'], { cwd, env: (await discordForCli()).env });
  const [line] = await bot.printed(/Created a new database.*/);

  expect(line).toMatch(/club\.db \(DATABASE_URL from .*\.env\)/);
});

test('a token in angle brackets works, and an overridden line is named at any LOG_LEVEL', async () => {
  const { sandbox } = await discordForCli();
  const cwd = folderWith(`DISCORD_TOKEN=<${sandbox.token}>\nLOG_LEVEL=debug`);
  const bot = spawnCli(['start'], { cwd, env: { DISCORD_API_URL: sandbox.apiUrl, LOG_LEVEL: 'silent' } });
  await bot.printed(READY);

  expect((await bot.stop()).stdout).toContain('DISCORD_TOKEN, LOG_LEVEL (overridden by the environment)');
});

test.each(['HTTPS_PROXY', 'https_proxy'])('doctor says that %s is not used', async (name) => {
  const { sandbox, env } = await discordForCli();
  const noProxy = { HTTPS_PROXY: '', https_proxy: '' };
  const doctor = async (proxy) =>
    (await runCli(['doctor'], { env: { ...env, ...noProxy, ...proxy } })).stdout;

  expect(await doctor({ [name]: sandbox.apiUrl })).toMatch(
    /^warn {2}Network: HTTPS_PROXY .*does not use it/m,
  );
  expect(await doctor({})).not.toContain('HTTPS_PROXY');
});
