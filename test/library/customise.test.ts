import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Events, GatewayIntentBits, Routes } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SUBCOMMAND_NAMES } from '../../commands/index.js';
import { createCommands, createRps } from '../../src/app.js';
import { parseDefinitions } from '../../src/sandbox/definitions.js';
import { buttonsOf, textOf } from '../../src/sandbox/message.js';
import { PATIENCE } from '../discord/gateway/setup.js';
import { discordForCli } from '../support/cli-bot.js';
import { scratchFolder } from '../support/process.js';
import { gate } from '../support/world.js';

const PING = { name: 'ping', description: 'Pong' };
const WAVE = { name: 'wave', id: '123456789012345678', animated: false };
const THEME = {
  color: '#ff8800',
  moves: { rock: { name: 'Fire', emoji: '🔥' }, paper: { name: 'Water', emoji: `<:wave:${WAVE.id}>` } },
};

/** A bot that has logged in with the game. `restart` gives it another game on the same database. */
async function mounted(options, commands = [PING]) {
  const { sandbox } = await discordForCli({ commands });
  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    waitGuildTimeout: 0,
    rest: { api: sandbox.apiUrl },
  });
  const logged = [];
  const write = (...line) => void logged.push(JSON.stringify(line));
  const databaseUrl = `sqlite://${join(scratchFolder(), 'rps.db')}`;
  const names = async () =>
    (await client.rest.get(Routes.applicationCommands(sandbox.bot.id))).map(({ name }) => name);
  const [ann, ben, place] = [
    sandbox.addUser({ name: 'Ann' }),
    sandbox.addUser({ name: 'Ben' }),
    sandbox.addPlace(),
  ];
  const bot = {
    ...{ sandbox, client, logged, databaseUrl, ann, ben, place, names, rps: undefined },
    run: async (path, values?) => (await sandbox.command(ann, place, path, values).answer).message,
    press: async (user, { id }, label) =>
      (await sandbox.press(user, sandbox.message(id), label).answer).message,
    async restart(game) {
      await bot.rps?.close();
      bot.rps = await createRps({
        databaseUrl,
        logger: { debug() {}, info() {}, warn: write, error: write },
        ...game,
      });
      bot.rps.attach(client);
    },
  };
  await bot.restart(options);
  onTestFinished(() => bot.rps.close().then(() => client.destroy()));
  await client.login(sandbox.token);
  const wanted = bot.rps.commands.map(({ name }) => name);
  await vi.waitFor(async () => expect(await names()).toEqual(expect.arrayContaining(wanted)), PATIENCE);
  await vi.waitUntil(() => client.isReady(), PATIENCE);
  return bot;
}

async function annBeatsBen({ run, press, ann, ben }) {
  const board = await run('rps challenge', { opponent: ben, points: 1 });
  await press(ben, board, 'Accept');
  await press(ann, board, 'Paper');
  await press(ben, board, 'Rock');
}

test('two games in one process each keep their own command, subcommands and theme', async () => {
  const own = await mounted({ command: 'janken', subcommands: ['start', 'throw'], theme: THEME });
  const plain = await mounted({});

  const [themed, usual] = [
    await own.run('janken start', { points: 9 }),
    await plain.run('rps start', { points: 9 }),
  ];

  expect(await own.names()).toEqual(['ping', 'janken', 'janken-admin']);
  expect(own.rps.commands[0].options.map(({ name }) => name)).toEqual(['start', 'throw', 'forget']);
  expect(buttonsOf(themed).slice(0, 3)).toMatchObject([
    { label: 'Fire', emoji: { name: '🔥' }, custom_id: expect.stringMatching(/:rock$/) },
    { label: 'Water', emoji: { id: WAVE.id, name: 'wave' } },
    { label: 'Scissors' },
  ]);
  expect(buttonsOf(usual)[0]).toMatchObject({ label: 'Rock', emoji: { name: '🪨' } });
  expect([themed, usual].map(({ components }) => components[0].accent_color)).toEqual([0xff8800, 0x4f8cff]);
  expect(JSON.stringify(own.rps.commands)).toContain('classic (Fire, Water, Scissors)');
  expect(JSON.stringify([plain.rps.commands, createCommands()])).not.toContain('Fire');

  const { choices } = await own.sandbox.autocomplete(own.ann, own.place, 'janken throw', 'move', { move: '' })
    .answer;
  expect(choices.map(({ name }) => name)).toEqual(['🔥 Fire', 'Water', '✂️ Scissors']);
  expect(textOf(await own.run('janken throw', { move: choices[1].value }))).toContain(
    `# <:wave:${WAVE.id}> `,
  );
  expect([...own.sandbox.violations, ...own.logged]).toEqual([]);
});

test('with no subcommands nothing is registered or owned but the buttons, which work under any theme', async () => {
  const bot = await mounted({ theme: THEME });
  const board = await bot.run('rps start', { points: 9 });

  await bot.restart({ subcommands: [] });

  expect(textOf(await bot.press(bot.ann, board, 'Fire'))).toContain('# 🪨 ');
  expect(bot.rps.commands).toEqual([]);
  const fresh = await mounted({ subcommands: [] }, [{ name: 'rps', description: 'Mine' }]);
  fresh.client.on(Events.InteractionCreate, (one) => one.reply(`${fresh.rps.owns(one)}`));
  expect(textOf(await fresh.run('rps'))).toBe('false');
  expect(await fresh.names()).toEqual(['rps']);
});

test('offering fewer subcommands than before is not taken for replacing the host’s command', async () => {
  const bot = await mounted({ subcommands: ['start'] }, createCommands().slice(0, 1));

  expect(bot.logged).toEqual([]);
});

test('a catch-all handler that asks `owns` answers only its own', async () => {
  const bot = await mounted({});
  const asked = [];
  bot.client.on(Events.InteractionCreate, (one) => {
    asked.push(bot.rps.owns(one));
    if (!bot.rps.owns(one))
      void one.reply({
        content: 'Mine',
        components: [{ type: 1, components: [{ type: 2, style: 1, label: 'Go', custom_id: 'go' }] }],
      });
  });

  await bot.press(bot.ann, await bot.run('ping'), 'Go');
  await bot.press(bot.ann, await bot.run('rps start', { points: 9 }), 'Rock');
  await bot.sandbox.autocomplete(bot.ann, bot.place, 'rps throw', 'move', { move: '' }).answer;

  expect(asked).toEqual([false, false, true, true, true]);
  expect([...bot.sandbox.violations, ...bot.logged]).toEqual([]);
});

test('when a handler of the host answers first, the log says so once, and blames no other copy', async () => {
  const bot = await mounted({});
  let held = gate();
  // The game's answer, which is sent first, is held up until the host's has arrived.
  bot.client.on(Events.InteractionCreate, async (one) => {
    await sleep(100);
    await one.reply('Unknown command').finally(held.open);
  });

  for (let times = 0; times < 4; times++) {
    held = gate();
    bot.sandbox.fault({ on: 'callback', until: held.opened });
    expect(textOf(await bot.run('rps rules'))).toBe('Unknown command');
  }
  await bot.rps.close();

  expect(bot.logged).toEqual([expect.stringContaining('rps.owns(interaction)')]);
});

test('record and leaderboard give what the commands show, and forget erases it', async () => {
  const bot = await mounted({});
  const { rps, ann, ben } = bot;
  const { guildId } = bot.place;
  const nothing = { wins: 0, losses: 0, rating: null, rank: null, titles: 0 };
  expect(await rps.record(guildId, ann.id)).toEqual(nothing);

  await annBeatsBen(bot);

  const record = await rps.record(guildId, ann.id);
  expect(record).toEqual({ wins: 1, losses: 0, rating: expect.any(Number), rank: 1, titles: 0 });
  expect(textOf(await bot.run('rps score'))).toContain(`Rating ${record.rating}`);
  expect(await rps.leaderboard(guildId)).toMatchObject([
    { userId: ann.id },
    { userId: ben.id, losses: 1, rank: 2 },
  ]);
  expect(await rps.leaderboard(guildId, { limit: 1 })).toEqual([{ userId: ann.id, ...record }]);
  expect(await rps.record(null, ann.id)).toEqual(nothing);

  const live = await bot.run('rps challenge', { opponent: ben });
  await bot.press(ben, live, 'Accept');
  await rps.forget(ann.id);

  expect(await rps.record(guildId, ann.id)).toEqual(nothing);
  expect(await rps.leaderboard(guildId)).toMatchObject([{ userId: ben.id, rank: 1 }]);
  await vi.waitFor(() => expect(textOf(bot.sandbox.message(live.id))).toContain('forfeited'), PATIENCE);
});

test('forget needs no client, and close waits for it', async () => {
  const bot = await mounted({});
  await annBeatsBen(bot);
  await bot.rps.close();
  const script = await createRps({ databaseUrl: bot.databaseUrl });

  await Promise.all([script.forget(bot.ann.id), script.close()]);

  await expect(script.record(null, bot.ann.id)).rejects.toThrow('has been closed');
  await bot.restart({});
  expect(await bot.rps.leaderboard(bot.place.guildId)).toMatchObject([{ userId: bot.ben.id }]);
});

test('a wrong id or limit is a TypeError', async () => {
  const rps = await createRps({ databaseUrl: 'sqlite://:memory:' });
  onTestFinished(() => rps.close());

  for (const [call, words] of [
    [() => rps.record(WAVE.id, { id: WAVE.id }), 'userId'],
    [() => rps.leaderboard(null), 'guildId'],
    [() => rps.leaderboard(WAVE.id, { limit: 0 }), 'limit'],
    [() => rps.forget(), 'userId'],
  ]) {
    await expect(call()).rejects.toMatchObject({
      name: 'TypeError',
      message: expect.stringContaining(words),
    });
  }
});

const rock = (look) => ({ theme: { moves: { rock: look } } });

test.each([
  [{ command: '/janken' }, 'command: expected lower-case'],
  [{ command: 'Janken' }, 'command: expected lower-case'],
  [{ command: 'a'.repeat(27) }, 'command: Too big'],
  [{ subcommands: ['duel'] }, 'subcommands.0: Invalid option: expected one of "start"'],
  [{ theme: { color: 'red' } }, 'theme.color: expected a colour'],
  [{ theme: { color: 0x1000000 } }, 'theme.color'],
  [{ theme: { colour: 1 } }, '"colour"'],
  [{ theme: { moves: { well: {} } } }, 'well'],
  [rock({ name: ' ' }), 'rock.name: expected a letter'],
  [rock({ name: 'a'.repeat(33) }), 'rock.name: Too big'],
  [rock({ emoji: ':fire:' }), 'rock.emoji: expected one emoji'],
  [rock({ name: 'paper' }), 'of its own'],
  [rock({ emoji: '📄' }), 'of its own'],
])('%j is a TypeError that says "%s"', async (options, words) => {
  const error = { name: 'TypeError', message: expect.stringContaining(words) };

  await expect(createRps({ databaseUrl: 'sqlite://:memory:', ...options })).rejects.toMatchObject(error);
  expect(() => createCommands(options)).toThrow(words);
});

test.each([16, 32])(
  'Discord takes the definitions with the longest command, and names of %i letters',
  (length) => {
    const moves = ['rock', 'paper', 'scissors', 'lizard', 'spock'].map((move) => [
      move,
      { name: move.padEnd(length, 'x') },
    ]);
    const options = {
      command: 'じ'.repeat(26),
      subcommands: SUBCOMMAND_NAMES,
      theme: { moves: Object.fromEntries(moves) },
    };

    expect(parseDefinitions(createCommands(options))).toHaveLength(2);
  },
);

test('the score picture follows a name and a colour', async () => {
  const bot = await mounted({});
  await annBeatsBen(bot);
  const sizes = [];

  for (const theme of [undefined, { color: 0 }, { moves: THEME.moves }]) {
    await bot.restart({ theme, rateLimit: 0 });
    const { id } = await bot.run('rps score');
    const picture = await vi.waitUntil(() => bot.sandbox.message(id).attachments[0], PATIENCE);
    sizes.push(picture.data.length);
  }

  expect(new Set(sizes).size).toBe(3);
});
