import { expect, test } from 'vitest';
import { Permission } from '../../src/sandbox/constants.js';
import { connect, open } from './setup.js';

test('registered commands come back as Discord gives them, and keep their ids', async () => {
  const { sandbox, client } = await connect();
  const route = `/applications/${sandbox.bot.id}/commands` as const;
  const [{ id }] = await client.rest.get(route);
  const options = [{ type: 3, name: 'to', description: 'Whom', required: false, choices: [] }];
  await client.rest.put(route, {
    body: [{ name: 'hello', description: 'Hi', description_localizations: { de: 'Hallo' }, options }],
  });

  const [plain] = await client.rest.get(route);
  const [translated] = await client.rest.get(route, {
    query: new URLSearchParams('with_localizations=true'),
  });
  expect(plain).toMatchObject({ id, type: 1, nsfw: false, default_member_permissions: null });
  expect(plain.options).toEqual([{ type: 3, name: 'to', description: 'Whom' }]);
  expect(plain).not.toHaveProperty('description_localizations');
  expect(translated).toMatchObject({ name_localizations: null, description_localizations: { de: 'Hallo' } });
});

test('one command is created or overwritten by its name and type, and the others stay', async () => {
  const { client } = await connect();
  const { commands } = client.application;
  const hello = (await commands.fetch()).first();
  const descriptionLocalizations = { de: 'Hallo', fr: 'Hi' };
  const changed = await commands.create({ name: 'hello', description: 'Hi', descriptionLocalizations });
  const menu = await commands.create({ name: 'hello', type: 2 });

  expect(changed.id).toBe(hello.id);
  expect(changed.descriptionLocalizations).toEqual({ de: 'Hallo' });
  expect(menu.id).not.toBe(hello.id);
  expect((await commands.fetch()).map(({ name }) => name)).toEqual(['hello', 'poll', 'purge', 'hello']);
});

test('the application describes itself, to its own token only', async () => {
  const settings = { integrationTypes: [0], interactionsEndpointUrl: 'https://example.com/hook' };
  const { sandbox, client, ann, place } = await connect(settings);

  expect(await client.application.fetch()).toMatchObject({
    interactionsEndpointURL: 'https://example.com/hook',
  });
  expect(await client.rest.get('/applications/@me')).toMatchObject({
    id: sandbox.bot.id,
    integration_types_config: { 0: {} },
  });
  expect(await sandbox.command(ann, place, 'hello').answer).toMatchObject({ failure: 'offline' });
  client.rest.setToken('another');
  await expect(client.rest.get('/applications/@me')).rejects.toMatchObject({ status: 401 });
});

test('options reach the bot typed and resolved', async () => {
  const { sandbox, ann, ben, place, act } = await connect();
  ann.locale = 'ko';
  const { got } = await act(() => sandbox.command(ann, place, 'poll open', { hours: 3, owner: ben }));

  expect(got.options.getSubcommand()).toBe('open');
  expect(got.options.getInteger('hours')).toBe(3);
  expect(got.options.getUser('owner')).toMatchObject({ id: ben.id, displayName: 'Ben', bot: false });
  expect(got).toMatchObject({ locale: 'ko', guildId: sandbox.guildId, channelId: place.id });
});

test('autocomplete carries unfinished options and brings back choices', async () => {
  const { sandbox, ann, place, act } = await connect();
  const { sent, got } = await act(() =>
    sandbox.autocomplete(ann, place, 'poll open', 'topic', { topic: 'lu' }),
  );
  await got.respond([{ name: 'Lunch', value: 'lunch' }]);

  expect(got.options.getFocused()).toBe('lu');
  expect((await sent.answer).choices).toEqual([{ name: 'Lunch', value: 'lunch' }]);
});

test.each([
  ['poll', {}, 'Ann has no command /poll here.'],
  ['poll open', {}, '/poll open needs hours.'],
  ['poll open', { hours: 25 }, 'hours must be at most 24.'],
  ['poll open', { hours: 1.5 }, 'hours must be a whole number.'],
  ['poll open', { hours: 1, style: 'loud' }, 'style must be one of secret.'],
  ['poll open', { hours: 1, colour: 'red' }, '/poll open has no option called colour.'],
])('the client will not send /%s %j', async (name, options, message) => {
  const sandbox = await open();
  expect(() => sandbox.command(sandbox.addUser({ name: 'Ann' }), sandbox.addPlace(), name, options)).toThrow(
    message,
  );
});

test('a command is offered by its permissions and contexts', async () => {
  const sandbox = await open();
  const member = sandbox.addUser({ name: 'Ben' });
  const admin = sandbox.addUser({ name: 'Ann', permissions: Permission.manageServer });
  const mayPurge = (user, place) =>
    sandbox.offeredCommands(user, sandbox.addPlace(place)).some(({ name }) => name === 'purge');

  expect(mayPurge(admin, {})).toBe(true);
  expect(mayPurge(member, {})).toBe(false);
  expect(mayPurge(admin, { kind: 'bot-dm' })).toBe(false);
});

test.each([
  [{ kind: 'thread' }, 0, 0],
  [{ userInstalled: true }, 0, 1],
  [{ kind: 'bot-dm' }, 1, 0],
  [{ kind: 'dm' }, 2, 1],
  [{ kind: 'group-dm' }, 2, 1],
] as const)('%j has context %i and install %i', async (where, context, install) => {
  const { sandbox, ann, hello } = await connect();
  const { got } = await hello(sandbox.addPlace({ ...where, attachFiles: false }));

  expect(got).toMatchObject({
    context,
    guildId: context === 0 ? sandbox.guildId : null,
    user: { id: ann.id },
  });
  expect(got.authorizingIntegrationOwners[install]).toMatch(/^\d+$/);
  expect(got.authorizingIntegrationOwners[1 - install]).toBeUndefined();
  expect(got.appPermissions.has('AttachFiles')).toBe(false);
});
