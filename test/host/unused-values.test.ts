import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadDatabaseUrl, loadSettings } from '../../src/host/settings.js';
import { explainUnusedValues } from '../../src/host/unused-values.js';
import { discordForCli, READY } from '../support/cli-bot.js';
import { runCli, scratchFolder, spawnCli } from '../support/process.js';

function folderWith(contents, name = '.env') {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), contents);
  return folder;
}

const explain = (contents, variables = {}, load = loadSettings) =>
  explainUnusedValues(load, join(folderWith(contents), '.env'), variables);

test.each([
  ['DISCORD_TOKEN=secret', { DISCORD_TOKEN: 'secret2' }, 'the environment sets DISCORD_TOKEN too'],
  ['DATABASE_URL=sqlite://a.db', { DATABASE_URL: 'redis://:secret@db' }, 'the environment sets DATABASE_URL'],
  ['DISCORD_TOKEN=secret\n\nDISCORD_TOKEN=', {}, 'line 3 sets DISCORD_TOKEN again'],
  ['RPS_RATE_LIMIT=1\r\nRPS_RATE_LIMIT=2', {}, 'line 2 sets RPS_RATE_LIMIT again'],
  ['discord_token=secret', {}, 'is called DISCORD_TOKEN'],
  ['BOT_TOKEN=secret', {}, 'is called DISCORD_TOKEN'],
  ['REDIS_URL=redis://:secret@db', {}, 'is called DATABASE_URL'],
  ['RPS_LOG_LEVEL=warn', {}, 'is called LOG_LEVEL'],
  ['TURN_SECONDS=10', {}, 'is called RPS_TURN_SECONDS'],
  ['RPS_TURN_SECOND=10', {}, 'no setting called RPS_TURN_SECOND'],
  ['set DISCORD_TOKEN=secret', {}, 'NAME=value'],
  ['$env:DISCORD_TOKEN="secret"', {}, 'NAME=value'],
  ['secret.alone', {}, 'NAME=value'],
  ['# DISCORD_TOKEN=secret', {}, 'remove the #'],
  ['DATABASE_URL=sqlite://club#2.db', {}, 'only up to its #'],
  ['RPS_BACKUP_KEEP=3', {}, 'without RPS_BACKUP_DIR'],
  ['RPS_HTTP_HOST=0.0.0.0', {}, 'without RPS_HTTP_PORT'],
  ['PORT=80', { RPS_HTTP_PORT: '9000' }, 'RPS_HTTP_PORT wins'],
  ['NODE_EXTRA_CA_CERTS=ca.pem', {}, "only the bot's own settings"],
])('%j with %j is explained', (contents, variables, reason) => {
  const sentences = explain(contents, variables);

  expect(sentences).toEqual([expect.stringMatching(/^Line 1 of .+\.env /)]);
  expect(sentences[0]).toContain(reason);
  expect(sentences[0]).not.toContain('secret');
});

test.each([
  ['DISCORD_TOKEN="a.b" # mine\n# LOG_LEVEL=warn', { DISCORD_TOKEN: 'a.b' }],
  ['DISCORD_TOKEN=\nDISCORD_TOKEN=a.b', { DISCORD_TOKEN: '""' }],
  ['DISCORD_TOKEN=a.b\nTOKEN=theirs\nKEY="first\nsecond line\nthird"', {}],
  ['DATABASE_URL="sqlite://club#2.db"\nLOG_LEVEL=', { LOG_LEVEL: 'warn' }],
])('%j with %j needs no explanation', (contents, variables) => {
  expect(explain(contents, variables)).toEqual([]);
});

test('a command speaks only of the settings that it reads', () => {
  expect(explain('LOG_LEVEL=warn\nTOKEN=a.b', { LOG_LEVEL: 'info' }, loadDatabaseUrl)).toEqual([]);
});

test.each(['.env.txt', 'env', '.env.local', '.env.example'])('a token in %s is pointed out', (name) => {
  const folder = folderWith('DISCORD_TOKEN=a.b', name);

  expect(explainUnusedValues(loadSettings, join(folder, '.env'), {})).toEqual([
    `${join(folder, name)} sets DISCORD_TOKEN, but only ${join(folder, '.env')} is read.`,
  ]);
});

test("every command says that a host's own DATABASE_URL is the wrong one", async () => {
  const cwd = folderWith('DATABASE_URL=sqlite://club.db');
  const env = { ...(await discordForCli()).env, DATABASE_URL: 'postgres://ann:secret@db/app' };

  for (const args of [['start'], ['doctor'], ['backup', 'b.jsonl'], ['restore', 'b.jsonl']]) {
    const { status, stdout, stderr } = await runCli(args, { cwd, env });
    expect(status).toBe(1);
    expect(stdout + stderr).toContain(`the environment, which wins over ${join(cwd, '.env')}`);
    expect(stdout + stderr).not.toContain('secret');
  }
});

test('a token in angle brackets works, and an overridden line is named at any LOG_LEVEL', async () => {
  const { sandbox } = await discordForCli();
  const cwd = folderWith(`DISCORD_TOKEN=<${sandbox.token}>\nLOG_LEVEL=debug`);
  const bot = spawnCli(['start'], { cwd, env: { DISCORD_API_URL: sandbox.apiUrl, LOG_LEVEL: 'silent' } });
  await bot.printed(READY);

  expect((await bot.stop()).stderr).toMatch(/^Line 2 of .* the environment sets LOG_LEVEL too.*\n$/);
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
