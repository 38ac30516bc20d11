import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { connect, newClient, open } from './setup.js';

test('a server goes to its own shard, and a DM to shard 0', async () => {
  const { sandbox, client, ann } = await connect({}, { shards: [1], shardCount: 2 });
  client.on('interactionCreate', (interaction) => interaction.reply('Here'));
  const failure = async (place) =>
    (await sandbox.command(ann, sandbox.addPlace(place), 'hello').answer).failure;

  expect(sandbox.identifies).toEqual([{ shard: 1, shardCount: 2, intents: 0 }]);
  expect(await failure({ guildId: sandbox.addServer() })).toBeUndefined();
  expect(await failure({ guildId: sandbox.guildId })).toBe('offline');
  expect(await failure({ kind: 'bot-dm' })).toBe('offline');
});

test('a client runs as many shards as are recommended, and its heartbeats are answered', async () => {
  const { sandbox, client } = await connect({ shards: 2, heartbeatMs: 250 }, { shards: 'auto' });

  expect(sandbox.connectedShards().sort()).toEqual([0, 1]);
  await vi.waitFor(() => expect(client.ws.shards.first().ping).toBeGreaterThanOrEqual(0), 10_000);
});

test("READY lists a shard's servers", async () => {
  const { sandbox, client } = await connect({ guilds: 3 }, { shards: [0], shardCount: 2 });
  const [, third] = [sandbox.addServer(), sandbox.addServer()];

  expect([...client.guilds.cache.keys()]).toEqual([sandbox.guildId, third]);
});

test('what was missed during a drop is replayed on resuming, once', async () => {
  const { sandbox, client, hello } = await connect({ answerWithinMs: 20_000 });
  await hello();
  const seen = [];
  client.on('interactionCreate', ({ id }) => seen.push(id));
  const resumed = once(client, 'shardResume');
  sandbox.dropGateway();
  const { sent } = await hello();
  await resumed;

  expect(seen).toEqual([sent.id]);
  expect(sandbox.identifies).toHaveLength(1);
});

test('a refused client gets in once it is allowed', async () => {
  const { sandbox, client } = await connect();
  const allow = sandbox.refuseGateway();
  sandbox.dropGateway();
  await new Promise((refused) => client.on('shardError', refused));
  expect(sandbox.connectedShards()).toEqual([]);

  allow();
  await once(sandbox.events, 'connect');
  expect(sandbox.connectedShards()).toEqual([0]);
});

test('the resume URL can be down while the main gateway is well', async () => {
  const { sandbox, client } = await connect();
  sandbox.refuseResume();
  sandbox.dropGateway();
  const error = await new Promise((refused) => client.on('shardError', refused));
  expect(error.message).toContain('503');

  await newClient(sandbox).login(sandbox.token);
  expect(sandbox.connectedShards()).toEqual([0]);
  expect(sandbox.identifies).toHaveLength(2);
});

test('two sessions on one shard both get an interaction, and the slower answer is refused', async () => {
  const { sandbox, hello } = await connect();
  const copy = newClient(sandbox);
  await Promise.all([once(copy, 'clientReady'), copy.login(sandbox.token)]);
  const [[slower], { got, sent }] = await Promise.all([once(copy, 'interactionCreate'), hello()]);
  await got.reply('First');

  await expect(slower.reply('Second')).rejects.toMatchObject({ code: 40060 });
  expect(sent.original().content).toBe('First');
  expect(sandbox.connectedShards()).toEqual([0, 0]);
});

test('a fatal close ends the session', async () => {
  const { sandbox, client, ann, place } = await connect();
  const closed = new Promise((resolve) => client.on('shardDisconnect', resolve));
  sandbox.dropGateway(4004);

  expect(await closed).toMatchObject({ code: 4004 });
  expect(await sandbox.command(ann, place, 'hello').answer).toMatchObject({ failure: 'offline' });
});

test('a wrong token and a privileged intent are turned away', async () => {
  const sandbox = await open();

  await expect(newClient(sandbox).login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });
  const nosy = newClient(sandbox, { intents: ['MessageContent'] });
  await expect(nosy.login(sandbox.token)).rejects.toThrow('disallowed intents');
});

test('an interaction can be held back, and delivered twice', async () => {
  const { sandbox, ann, place, act, hello } = await connect();
  const held = sandbox.command(ann, place, 'hello', {}, { hold: true });
  const newer = await hello();

  expect(newer.got.id).toBe(newer.sent.id);
  expect((await act(held.deliver)).got.id).toBe(held.id);
  expect((await act(held.deliver)).got.id).toBe(held.id);
});
