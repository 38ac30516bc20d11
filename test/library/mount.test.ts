import { once } from 'node:events';
import { join } from 'node:path';
import { Client, Events, GatewayIntentBits, Routes } from 'discord.js';
import { Keyv } from 'keyv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRps } from '../../src/app.js';
import { definitions } from '../../src/game-service.js';
import { textOf } from '../../src/sandbox/message.js';
import { PATIENCE } from '../discord/gateway/setup.js';
import { discordForCli } from '../support/cli-bot.js';
import { scratchFolder } from '../support/process.js';
import { gate } from '../support/world.js';

const PING = { name: 'ping', description: 'Pong' };

/** Somebody's bot, not yet logged in, and a game that is not yet attached to it. */
async function host({ discord = {}, client: clientOptions = {}, game = {} } = {}) {
  const { sandbox } = await discordForCli({ commands: [PING], ...discord });
  const client = new Client({ intents: [], rest: { api: sandbox.apiUrl }, ...clientOptions });
  const logged = [];
  const write = (...line) => void logged.push(JSON.stringify(line));
  const logger = { debug() {}, info() {}, warn: write, error: write };
  const rps = await createRps({ databaseUrl: 'sqlite://:memory:', logger, ...game });
  onTestFinished(() => rps.close().then(() => client.destroy()));
  const [ann, place] = [sandbox.addUser({ name: 'Ann' }), sandbox.addPlace()];
  const listed = () => client.rest.get(Routes.applicationCommands(sandbox.bot.id));
  const send = (path, values?, where = place) => sandbox.command(ann, where, path, values);
  return {
    ...{ sandbox, client, rps, logged, ann, place, listed, send },
    login: () => client.login(sandbox.token),
    registered: () => vi.waitUntil(async () => (await listed()).length === 3, PATIENCE),
    run: async (path, values?, where?) => textOf((await send(path, values, where).answer).message),
  };
}

/** Ann beats Ben 1-0. */
async function playDuel({ sandbox, send, ann }) {
  const ben = sandbox.addUser({ name: 'Ben' });
  const { message } = await send('rps challenge', { opponent: ben, points: 1 }).answer;
  const press = (user, label) => sandbox.press(user, sandbox.message(message.id), label).answer;
  await press(ben, 'Accept');
  await press(ann, 'Paper');
  return { ben, final: textOf((await press(ben, 'Rock')).message) };
}

test.for(['before', 'after'])("attached %s login, it plays beside the host's command", async (when) => {
  const bot = await host({ client: { intents: [GatewayIntentBits.Guilds], waitGuildTimeout: 0 } });
  bot.client.on(Events.InteractionCreate, (one) => one.commandName === 'ping' && one.reply('Pong!'));

  if (when === 'after') await bot.login();
  bot.rps.attach(bot.client);
  if (when === 'before') await bot.login();
  await bot.registered();

  expect((await playDuel(bot)).final).toContain('(1-0)');
  expect(await bot.run('ping')).toBe('Pong!');
  expect([...bot.sandbox.violations, ...bot.logged]).toEqual([]);
});

test("it plays in the host's Keyv, where the next start finds the record", async () => {
  const game = { databaseUrl: undefined, keyv: new Keyv() };
  const first = await host({ game });
  first.rps.attach(first.client);
  await first.login();
  await first.registered();
  await playDuel(first);
  await first.rps.close();

  const second = await host({ game });
  second.rps.attach(second.client);
  await second.login();
  await second.registered();
  const score = second.sandbox.command(
    first.ann,
    second.sandbox.addPlace({ guildId: first.place.guildId }),
    'rps score',
  );
  expect(textOf((await score.answer).message)).toContain('1 win, 0 losses');
  expect([...first.logged, ...second.logged]).toEqual([]);
});

test('every listener hears of a result, even after one has thrown and one has rejected', async () => {
  const bot = await host();
  const { rps, client, ann, place, logged } = bot;
  rps.on('result', () => JSON.parse('thrown')).on('result', () => Promise.reject(new Error('rejected')));
  const heard = once(rps, 'result');
  rps.attach(client);
  await bot.login().then(bot.registered);

  const { ben, final } = await playDuel(bot);

  expect(await heard).toMatchObject([
    { kind: 'duel', guildId: place.guildId, winnerId: ann.id, loserId: ben.id, score: [1, 0] },
  ]);
  expect(final).toContain('(1-0)');
  expect(logged).toEqual([expect.stringContaining('thrown'), expect.stringContaining('rejected')]);
  expect(rps.listenerCount('result')).toBe(2);
});

test('a failed registration is logged and tried again, and players are answered meanwhile', async () => {
  const bot = await host({ discord: { commands: [PING, definitions[0]] } });
  const retry = gate();
  bot.sandbox.fault({ on: 'register', status: 400, code: 30034 });
  bot.sandbox.fault({ on: 'register', until: retry.opened });
  bot.rps.attach(bot.client);
  await bot.login();

  await vi.waitUntil(() => bot.logged.length > 0, PATIENCE);
  expect(await bot.run('rps start', { points: 1 })).toContain('(0-0)');
  retry.open();
  await bot.registered();

  expect(bot.logged).toEqual([expect.stringContaining('could not be registered')]);
});

test.for([
  ['a plain command of its own', [], 1],
  ['subcommands of its own', ['start', 'bet'], 1],
  ["an earlier release's subcommands", ['start', 'score'], 0],
] as const)("a host whose /rps had %s is warned only if it was not the game's", async ([, names, count]) => {
  const options = names.map((name) => ({ type: 1, name, description: name }));
  const bot = await host({ discord: { commands: [PING, { name: 'rps', description: 'Old', options }] } });
  bot.rps.attach(bot.client);

  await bot.login().then(bot.registered);

  expect(bot.logged).toEqual(Array(count).fill(expect.stringContaining('had a different /rps,')));
});

test('a host can register in bulk, even without User Install, and commands are still clickable', async () => {
  const bot = await host({ discord: { integrationTypes: [0] } });
  bot.rps.attach(bot.client, { register: false });
  await bot.login();

  const commands = await bot.client.application.commands.set([PING, ...bot.rps.commands]);

  expect(await bot.run('rps rules')).toContain(
    `</rps start:${commands.find((one) => one.name === 'rps').id}>`,
  );
  expect(bot.sandbox.requests.filter(({ kind }) => kind === 'register')).toHaveLength(1);
});

test.for([
  ['as many shards as Discord recommends', { shards: 'auto' }],
  ['one shard of two', { shards: [1], shardCount: 2 }],
])("it runs the clocks of a client with %s, and leaves the client's ping alone", async ([, client]) => {
  const discord = { shards: 2, heartbeatMs: 2 ** 30 };
  const bot = await host({ discord, client, game: { turnSeconds: 2 } });
  const onShardOne = bot.sandbox.addPlace({ guildId: bot.sandbox.addServer() });
  bot.rps.attach(bot.client);
  await bot.login().then(bot.registered);

  const opponent = bot.sandbox.addUser({ name: 'Ben' });
  const { message } = await bot.send('rps challenge', { opponent }, onShardOne).answer;
  const accepted = await bot.sandbox.press(opponent, message, 'Accept').answer;
  await bot.sandbox.press(opponent, accepted.message, 'Rock').answer;

  await expect.poll(() => textOf(bot.sandbox.message(message.id)), PATIENCE).toContain('ran out of time');
  expect(bot.client.ws.ping).toBe(-1);
});

test('close finishes an answer, takes its listeners away, and leaves the client running', async () => {
  const databaseUrl = `sqlite://${join(scratchFolder(), 'rps.db')}`;
  const bot = await host({ game: { databaseUrl } });
  const { sandbox, client, rps } = bot;
  const listeners = () => [client, client.ws].map((emitter) => emitter.eventNames());
  const before = listeners();
  rps.attach(client);
  await bot.login().then(bot.registered);
  const reply = gate();
  sandbox.fault({ on: 'callback', until: reply.opened });
  const started = bot.send('rps start', { points: 1 });
  await vi.waitUntil(() => sandbox.requests.some(({ kind }) => kind === 'callback'), PATIENCE);

  const closed = Promise.all([rps.close(), rps.close()]);
  setImmediate(reply.open);
  await closed;

  expect(textOf(started.original())).toContain('(0-0)');
  expect(listeners()).toEqual(before);
  expect(() => rps.attach(client)).toThrow('closed');
  const next = await createRps({ databaseUrl });
  onTestFinished(next.close);
  next.attach(client);
  expect(await bot.run('rps board')).toContain('(0-0)');
});

test('the logger gets no token and no hidden move, and may itself fail', async () => {
  const seen = [];
  const write = (...line) => {
    seen.push(line);
    throw new Error('The logger is broken.');
  };
  const bot = await host({ game: { logger: { debug: write, info: write, warn: write, error: write } } });
  bot.rps.attach(bot.client);
  await bot.login().then(bot.registered);
  bot.sandbox.fault({ on: 'callback', status: 400, code: 50035 });

  await bot.send('rps start', { points: 1 }).answer;

  const [, token] = /interactions\/\d+\/([^/]+)/.exec(bot.sandbox.requests.at(-1).path);
  expect(seen).toContainEqual([
    expect.objectContaining({ err: expect.objectContaining({ code: 50035, requestBody: '[redacted]' }) }),
    expect.any(String),
  ]);
  expect(JSON.stringify(seen)).not.toContain(token);
});

test.for([
  [{ turnSeconds: 0 }, 'turnSeconds'],
  [{ rateLimit: '5' }, 'rateLimit'],
  [{ databaseUrl: 'mongodb://ann:secret@db' }, /^(?!.*secret).*databaseUrl/],
  [{ logger: { warn() {} } }, 'logger.debug'],
  [{ databaseURL: 'sqlite://:memory:' }, 'databaseURL'],
])('%j is refused by name', async ([options, words]) => {
  await expect(createRps(options)).rejects.toThrow(words);
});

test('attach refuses what is not a client, and a second call', async () => {
  const { rps, client } = await host();

  expect(() => rps.attach({})).toThrow('discord.js 14 Client');
  rps.attach(client);
  expect(() => rps.attach(client)).toThrow('only once');
});
