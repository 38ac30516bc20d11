import { REST, Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { registerCommands } from '../../../src/discord/setup/registration.js';
import { discordForCli } from '../../support/cli-bot.js';

const size = {
  type: 4,
  name: 'size',
  description: 'Size',
  required: false,
  min_value: 0,
  choices: undefined,
};
const side = { type: 3, name: 'side', description: 'Side', choices: [{ name: 'Left', value: 'left' }] };
const coin = {
  type: undefined,
  name: 'coin',
  description: 'Toss',
  description_localizations: { fr: 'Lancer', de: 'Werfen' },
  contexts: [0, 1, 2],
  integration_types: [0, 1],
  options: [size, side],
};
const admin = {
  name: 'admin',
  description: 'Manage',
  contexts: [0],
  default_member_permissions: '32',
  options: [],
};

async function discord(options) {
  const { sandbox } = await discordForCli(options);
  const rest = new REST({ api: sandbox.apiUrl }).setToken(sandbox.token);
  return {
    sandbox,
    register: (definitions) => registerCommands(rest, definitions),
    registered: () => rest.get(Routes.applicationCommands(sandbox.bot.id)),
  };
}

test('commands are written once, whatever Discord fills in and whatever their order', async () => {
  const { sandbox, register } = await discord();
  const reordered = {
    ...coin,
    contexts: [2, 1, 0],
    description_localizations: { de: 'Werfen', fr: 'Lancer', nl: 'Toss' },
  };

  const first = await register([coin, admin]);
  const second = await register([admin, reordered]);

  expect(first).toMatchObject({ changed: true, warnings: [] });
  expect([...first.ids.keys()]).toEqual(['coin', 'admin']);
  expect(second).toEqual({ ...first, changed: false });
  expect(sandbox.requests.filter(({ kind }) => kind === 'register')).toHaveLength(2);
});

test.each([
  ['a translation', [{ ...coin, description_localizations: { fr: 'Jeter', de: 'Werfen' } }]],
  ['the order of options', [{ ...coin, options: [side, size] }]],
  ['a required option', [{ ...coin, options: [{ ...size, required: true }, side] }]],
  ['a minimum of zero', [{ ...coin, options: [{ ...size, min_value: undefined }, side] }]],
  ['a choice', [{ ...coin, options: [size, { ...side, choices: [{ name: 'Left', value: 'port' }] }] }]],
  ['a permission', [{ ...coin, default_member_permissions: '0' }]],
  ['a context', [{ ...coin, contexts: [0] }]],
  ['the set of commands', [admin]],
])('a change to %s is written', async (_, definitions) => {
  const { register } = await discord({ commands: [coin] });

  expect((await register([coin])).changed).toBe(false);
  expect((await register(definitions)).changed).toBe(true);
  expect((await register(definitions)).changed).toBe(false);
});

test('the commands of another program stay as they are, and are named', async () => {
  const { register, registered } = await discord({
    commands: [
      { name: 'ping', description: 'Pong' },
      { type: 2, name: 'coin' },
      { type: 4, name: 'launch', description: 'Go', handler: 2 },
    ],
  });
  const before = await registered();

  const { warnings } = await register([coin]);

  expect(await registered()).toEqual([...before, expect.objectContaining({ type: 1, name: 'coin' })]);
  expect(warnings).toEqual([expect.stringContaining('other commands (ping, coin, launch)')]);
  expect((await register([coin])).changed).toBe(false);
});

test('without User Install the commands go to servers alone, until it is ticked', async () => {
  const { sandbox, register, registered } = await discord({ integrationTypes: [0] });

  expect((await register([coin])).warnings).toEqual([expect.stringContaining('tick User Install')]);
  expect((await register([coin])).changed).toBe(false);

  sandbox.application.integrationTypes = [0, 1];
  expect(await register([coin])).toMatchObject({ changed: true, warnings: [] });
  expect(await registered()).toMatchObject([{ integration_types: [0, 1] }]);
});
