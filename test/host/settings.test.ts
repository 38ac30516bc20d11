import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvironment, SETTING_NAMES } from '../../src/host/environment.js';
import { nodeProblem } from '../../src/host/node-version.js';
import { loadDatabaseUrl, loadDemoSettings, loadSettings, requireToken } from '../../src/host/settings.js';
import { openStore } from '../../src/store/open.js';
import { ROOT, scratchFolder } from '../support/process.js';

const DEFAULTS = {
  databaseUrl: 'sqlite://data/rps-bot.db',
  turnSeconds: 300,
  testing: false,
  logLevel: 'info',
  rateLimit: 300,
};

function fromFile(contents, variables = {}) {
  const file = join(scratchFolder(), '.env');
  writeFileSync(file, contents);
  return loadSettings(readEnvironment(file, variables));
}

test('nothing, and an untouched .env.example, both give the defaults', () => {
  expect(loadSettings(readEnvironment(join(scratchFolder(), '.env'), {}))).toEqual(DEFAULTS);
  expect(loadSettings(readEnvironment(join(ROOT, '.env.example'), {}))).toEqual(DEFAULTS);
});

test.each(['.env.example', 'docs/settings.md'])('%s explains every variable that is read', (file) => {
  const names = [];
  loadSettings(new Proxy({}, { get: (_, name) => void names.push(name) }));
  const words = readFileSync(join(ROOT, file), 'utf8').split(/\W+/);

  expect(names.toSorted()).toEqual(SETTING_NAMES.toSorted());
  expect(words).toEqual(expect.arrayContaining(names));
});

const LINE = 'DISCORD_TOKEN=a.b-c\r\n';

test.each([
  ['CRLF', LINE],
  ['a byte-order mark', `\uFEFF${LINE}`],
  ['UTF-16', Buffer.from(`\uFEFF${LINE}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${LINE}`, 'utf16le').swap16()],
  ['spaces and a comment', ' DISCORD_TOKEN = a.b-c # mine'],
  ['a prefix inside quotes', 'DISCORD_TOKEN="Bot a.b-c"'],
  ['a prefix outside quotes', "DISCORD_TOKEN=bot 'a.b-c'"],
  ['angle brackets', 'DISCORD_TOKEN=<a.b-c>'],
  ['angle brackets inside quotes', 'DISCORD_TOKEN="Bot <a.b-c>"'],
  ['square brackets and a semicolon', 'DISCORD_TOKEN=[a.b-c];'],
  ['one quote', 'DISCORD_TOKEN=a.b-c"'],
  ['its name twice', 'DISCORD_TOKEN=DISCORD_TOKEN=a.b-c'],
  ['curly quotes', 'DISCORD_TOKEN=“a.b-c”'],
])('the token is read from a .env with %s', (_, contents) => {
  expect(fromFile(contents).token).toBe('a.b-c');
});

test('UTF-16 without a byte-order mark is refused, and not read as an empty file', () => {
  for (const bytes of [Buffer.from(LINE, 'utf16le'), Buffer.from(LINE, 'utf16le').swap16()])
    expect(() => fromFile(bytes)).toThrow(/\.env looks like UTF-16.*save it as UTF-8/);
});

test('an accent that was saved in a Windows code page creates no folder of another name', async () => {
  const folder = scratchFolder();
  const load = (line) => fromFile(Buffer.from(`# café\n${line}`, 'latin1'));

  await expect(openStore(load(`DATABASE_URL=sqlite://${folder}/café/rps.db`).databaseUrl)).rejects.toThrow(
    /^DATABASE_URL .*as UTF-8/,
  );
  expect(readdirSync(folder)).toEqual([]);
  expect(() => load('RPS_BACKUP_DIR=café')).toThrow(/^RPS_BACKUP_DIR .*as UTF-8/);
});

test.each(['', '"', "'"])('a Windows path keeps its backslashes between %j', (quote) => {
  const url = String.raw`sqlite://C:\My Bots\new\rps.db`;

  expect(fromFile(`DATABASE_URL=${quote}${url}${quote}`).databaseUrl).toBe(url);
});

test('the environment wins over .env', () => {
  const settings = fromFile('RPS_TURN_SECONDS=10\nRPS_RATE_LIMIT=5', { RPS_TURN_SECONDS: '"20"\r' });

  expect(settings).toMatchObject({ turnSeconds: 20, rateLimit: 5 });
});

test('a .env that cannot be read is not taken for an empty one', () => {
  const file = join(scratchFolder(), '.env');
  mkdirSync(file);

  expect(() => readEnvironment(file, {})).toThrow(`${file} cannot be read`);
});

test.each([
  [
    { RPS_TESTING_MODE: 'True', LOG_LEVEL: 'WARN' },
    { testing: true, logLevel: 'warn' },
  ],
  [
    { RPS_TURN_SECONDS: '840', RPS_RATE_LIMIT: '0' },
    { turnSeconds: 840, rateLimit: 0 },
  ],
  [{ DISCORD_API_URL: 'http://127.0.0.1:8/api/v10/' }, { apiUrl: 'http://127.0.0.1:8/api' }],
  [{ DATABASE_URL: 'rediss://u:p%23@[::1]:6380/2' }, { databaseUrl: 'rediss://u:p%23@[::1]:6380/2' }],
  [{ RPS_SHARD_COUNT: '4' }, { shards: { count: 4 } }],
  [{ RPS_SHARD_COUNT: '8', RPS_SHARD_IDS: '7, 0-2,1' }, { shards: { count: 8, ids: [0, 1, 2, 7] } }],
  [{ RPS_HTTP_PORT: '9000', PORT: 'ignored' }, { http: { port: 9000, host: '127.0.0.1', metrics: true } }],
  [{ RPS_HTTP_PORT: '9000', RPS_HTTP_HOST: '::' }, { http: { port: 9000, host: '::', metrics: true } }],
  [{ RPS_BACKUP_DIR: 'copies' }, { backups: { dir: 'copies', keep: 7 } }],
  [{ RPS_BACKUP_DIR: 'copies/', RPS_BACKUP_KEEP: '1' }, { backups: { dir: 'copies/', keep: 1 } }],
  [{ PORT: '8080' }, { http: { port: 8080, host: undefined, metrics: false } }],
])('%j', (variables, expected) => {
  expect(loadSettings(variables)).toEqual({ ...DEFAULTS, ...expected });
});

test.each([
  ['DISCORD_TOKEN', 'two words'],
  ['DATABASE_URL', 'mongodb://user:secret@db'],
  ['DATABASE_URL', 'redis://:se#cret@db'],
  ['DISCORD_API_URL', 'localhost:8080'],
  ...['0', '841', '1.5', '5m', '1e2'].map((value) => ['RPS_TURN_SECONDS', value]),
  ['RPS_TESTING_MODE', 'ture'],
  ['RPS_RATE_LIMIT', '-1'],
  ['RPS_BACKUP_KEEP', '0'],
  ['LOG_LEVEL', 'loud'],
  ['RPS_HTTP_PORT', '65536'],
  ['RPS_HTTP_HOST', 'localhost:9000'],
  ['PORT', 'eighty'],
  ...['4', '3-1', '0,', '0-1-2', '0-99999999999'].map((value) => ['RPS_SHARD_IDS', value]),
])('%s=%s is refused by name', (name, value) => {
  const load = () => loadSettings({ RPS_SHARD_COUNT: '4', [name]: value });

  expect(load).toThrow(new RegExp(`^${name} must be [^\n]+$`));
  expect(load).not.toThrow(/secret|se#cret|two words/);
});

test.each([
  ...['<token>', '<your token>', 'YOUR_BOT_TOKEN_HERE', '<>'].map((value) => [
    'DISCORD_TOKEN',
    value,
    'placeholder',
  ]),
  ['DISCORD_TOKEN', '$TOKEN', 'variable'],
  ['DISCORD_TOKEN', 'MTIz********', 'masked'],
  ['DISCORD_TOKEN', '123456789012345678', "application's id"],
  ['DISCORD_TOKEN', 'a1'.repeat(32), 'public key'],
  ['DISCORD_TOKEN', 'a_Z-'.repeat(8), 'client secret'],
  ['DISCORD_TOKEN', 'a.b-c # mine', 'comment'],
  ['DATABASE_URL', '"sqlite://club.db" # records', 'comment'],
  ['DATABASE_URL', 'redis://db:6379 # records', 'comment'],
  ['DISCORD_API_URL', 'http://127.0.0.1:8/api # sandbox', 'comment'],
  ['RPS_TURN_SECONDS', '60 # a minute', 'comment'],
  ['RPS_BACKUP_DIR', 'copies # daily', 'comment'],
  ['RPS_BACKUP_DIR', '~/copies', 'starts with ~'],
])('%s=%s is refused with its cause', (name, value, cause) => {
  expect(() => loadSettings({ [name]: value })).toThrow(new RegExp(`^${name} .*${cause}`));
});

test('a wrong value is traced to where it was set', () => {
  expect(() => fromFile('LOG_LEVEL=loud')).toThrow(/Read \S+\.env, which gives LOG_LEVEL\. /);
  expect(() => fromFile('', { LOG_LEVEL: 'loud' })).toThrow('The environment gives LOG_LEVEL.');
  expect(() => fromFile('LOG_LEVEL=warn', { LOG_LEVEL: 'loud' })).toThrow('LOG_LEVEL (overridden by');
});

test('shard ids need a count', () => {
  expect(() => loadSettings({ RPS_SHARD_IDS: '0' })).toThrow('RPS_SHARD_IDS needs RPS_SHARD_COUNT');
});

test('a token is required only by those who ask', () => {
  expect(() => requireToken(loadSettings({ DISCORD_TOKEN: ' ' }))).toThrow('DISCORD_TOKEN is not set');
});

test('the demo is untroubled by the real bot’s settings', () => {
  const variables = { DISCORD_TOKEN: 'two words', DATABASE_URL: 'nonsense', RPS_TURN_SECONDS: '9' };

  expect(loadDemoSettings(variables)).toEqual({ turnSeconds: 9, testing: false, logLevel: 'info' });
});

test('the Node check agrees with package.json', () => {
  expect(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).engines.node).toBe(
    '^20.20.0 || >=22.12.0',
  );
  for (const version of ['20.20.0', '22.12.0', '24.0.0']) expect(nodeProblem(version)).toBeUndefined();
  for (const version of ['18.20.0', '20.19.9', '21.7.0', '22.11.0']) {
    expect(nodeProblem(version)).toContain('not supported');
  }
});

test('an empty variable does not hide the value in .env', () => {
  expect(fromFile('DATABASE_URL=sqlite://real.db', { DATABASE_URL: '' }).databaseUrl).toBe(
    'sqlite://real.db',
  );
});

test('the database can be found whatever else is wrong', () => {
  expect(loadDatabaseUrl({ RPS_TURN_SECONDS: '900', DISCORD_TOKEN: '<your token>' })).toBe(
    DEFAULTS.databaseUrl,
  );
});
