import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'discord-markdown-parser';
import { expect, test } from 'vitest';
import { SECOND } from '../../src/base/time.js';
import { COLLECTIONS } from '../../src/referee/documents/collections.js';
import { textOf } from '../../src/sandbox/message.js';
import { writeBackup } from '../../src/store/backup/backup.js';
import { restoreBackup } from '../../src/store/backup/restore.js';
import { scratchFolder } from '../support/process.js';
import { beat, startDuel, startWorld, winRound } from '../support/world.js';
import { everythingStored, restart, startTournament } from './setup.js';
import { endSeason, startArena } from './titles.js';

/** Makes `champion` the winner of a tournament, and gives its bracket. */
async function crown(world, champion) {
  const { ben, cat } = world;
  await winRound(await startTournament(world, [champion, ben, cat]), ben, cat);
  const bracket = world.latest();
  await winRound(bracket, champion, ben);
  return bracket;
}

/** What a reader sees of some markdown. Anything but plain text is wrapped in its kind, as in `<strong>…</strong>`. */
function rendered(markdown: string) {
  const draw = ({ type, content }) => {
    const inner = Array.isArray(content) ? content.map(draw).join('') : (content ?? '');
    return type === 'text' ? inner : `<${type}>${inner}</${type}>`;
  };
  return parse(markdown, 'extended').map(draw).join('').replaceAll('\u200b', '');
}

const lineWith = (message, part: string) => message.text.split('\n').find((line) => line.includes(part));

test.each([
  '**bold** _it_ __under__',
  '~~out~~ ||spoiler|| `code`',
  '```',
  'back\\',
  '@everyone @here',
  '<@1209167511552000001>',
  '<@&1> <#1> </rps start:1>',
  '<t:0:R> <:e:1>',
  '[prize](https://evil.example)',
  'https://evil.example/a',
  '<steam://run/1>',
  '*'.repeat(32),
])('the name %s is only text on the leaderboard and the score', async (name) => {
  const world = await startWorld();
  const player = world.addPerson(name);
  await crown(world, player);

  const leaderboard = await world.cat.run('leaderboard');
  const score = await world.cat.run('score', { player: player.user });

  expect(rendered(lineWith(leaderboard, '`#1`')).replace(/\d+<\/strong>$/, '')).toBe(
    `<inlineCode>#1</inlineCode> ${name} <strong>`,
  );
  expect(rendered(lineWith(leaderboard, 'champions').slice(3))).toBe(`Latest champions: ${name}`);
  expect(rendered(lineWith(score, 'The record of'))).toBe(`The record of ${name} in this server`);
  expect([leaderboard.pinged, score.pinged]).toEqual([[], []]);
});

test.each(['# Big', '-# small', '> quote', '- item', '1. item'])(
  'the name %s starts no block where it starts a line',
  async (name) => {
    const lobby = await (await startWorld()).addPerson(name).run('tournament');
    const [, entrants] = /of 32\*\*\n(.*)/.exec(lobby.text);
    expect(entrants).not.toMatch(/^(#+|-#?|>+|\d+\.) /);
    expect(rendered(entrants)).toBe(name);
  },
);

test.each(['discord.gg/abc', 'discord.com/invite/abc'])('the name %s is no invite', async (name) => {
  const lobby = await (await startWorld()).addPerson(name).run('tournament');
  expect(lobby.text).not.toContain(name);
  expect(rendered(lineWith(lobby, 'Hosted')).slice(0, 25)).toBe(`Hosted by ${name}`.slice(0, 25));
});

test.each([
  ['Arabic', 'علي', '\u2068علي\u2069'],
  ['Hebrew', 'דנה', '\u2068דנה\u2069'],
  ['Thaana', 'ޢަލީ', '\u2068ޢަލީ\u2069'],
  ['Syriac', 'ܐܫܘܪ', '\u2068ܐܫܘܪ\u2069'],
  ['a right-to-left mark', 'Eve\u200f', 'Eve'],
  ['an override', '\u202eEve', 'Eve'],
  ['an unclosed isolate', 'Eve\u2067', 'Eve'],
])('a name with %s cannot turn the score beside it round', async (_, name, shown) => {
  const world = await startWorld();
  const board = await startTournament(world, [world.ann, world.addPerson(name), world.cat]);
  expect(board.text).toContain(`⏳ ${shown} **(0-0)** Cat ⏳`);
});

test('32 players with the longest names get a whole bracket, with a reason for every result', async () => {
  const world = await startWorld();
  const players = Array.from({ length: 32 }, () => world.addPerson('_'.repeat(32)));
  await startTournament(world, players, { points: 100, variant: 'rpsls' });

  for (let stage = 0; stage < 5; stage++) await world.wait(60 * SECOND);

  const text = textOf(world.sandbox.messages(world.sandbox.bot, world.channel).at(-2));
  expect(text).toContain(`${players[0].mention} wins the tournament`);
  expect(text.match(/~~(\\_)+… \(\d+\)~~ \(nobody moved\)/g)).toHaveLength(31);
  expect(world.logs).toEqual([]);
});

test("a newcomer's name is kept with their very first result", async () => {
  const { ann, ben, cat, mod } = await startWorld();
  await beat(ann, ben);
  await cat.press(await cat.run('start', { points: 1 }), 'Paper');

  expect((await mod.run('leaderboard')).text).toContain('`#1` Ann **1662**\n`#2` Ben **1338**');
  expect((await mod.run('score', { player: cat.user })).text).toContain('The record of Cat in');
});

test('a name is the nickname, the display name or the handle, as of the latest command', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  await crown(world, ann);
  const listed = async () => /`#1` (.*) \*\*/.exec((await cat.run('leaderboard')).text)[1];

  ann.user.nick = 'Annie';
  expect(await listed()).toBe('Ann');
  await beat(ann, ben);
  await restart(world);
  expect(await listed()).toBe('Annie');

  Object.assign(ann.user, { nick: undefined, name: '' });
  await ann.run('start', { points: 1 });
  expect(await listed()).toBe('ann');
});

test('a record of the first release shows a mention until its player plays again', async () => {
  const databaseUrl = `sqlite://${join(scratchFolder(), 'rps.db')}`;
  await restoreBackup({ databaseUrl, file: 'test/fixtures/format-1/backup.jsonl', collections: COLLECTIONS });
  const { ann, cat, sandbox } = await startWorld({ databaseUrl });
  const [, elsewhere] = [sandbox.addPlace(), sandbox.addPlace()];
  expect((await cat.run('leaderboard')).text).toContain(`\`#1\` ${ann.mention} **1732**`);

  await ann.run('start', { points: 1 }, elsewhere);

  expect((await cat.run('leaderboard')).text).toMatch(/`#1` Ann \*\*1732[\s\S]*champions: Ann/);
});

test('a backup keeps names, and the token of no private board or reminder', async () => {
  const world = await startWorld();
  await crown(world, world.ann);
  await startDuel(world.ann, world.ben);
  const { sandbox, channel } = world;
  const typed = sandbox.command(world.ann.user, channel, 'rps throw', { move: 'paper' });
  await world.answerTo(typed);
  await world.wait(210 * SECOND);
  expect(world.latest().text).toContain('it is your move');
  expect(await everythingStored(world)).toContain(typed.token);

  const folder = scratchFolder();
  const [file, databaseUrl] = [join(folder, 'backup.jsonl'), `sqlite://${join(folder, 'rps.db')}`];
  await writeBackup({ databaseUrl: world.databaseUrl, file, collections: COLLECTIONS });
  await restoreBackup({ databaseUrl, file, collections: COLLECTIONS });
  const { ben, cat, skip } = await startWorld({ databaseUrl });
  skip(220 * SECOND);

  expect(readFileSync(file, 'utf8')).not.toContain('token');
  expect((await cat.run('leaderboard')).text).toMatch(/`#1` Ann [\s\S]*champions: Ann/);
  expect((await ben.run('throw', { move: 'rock' })).score).toBe('(1-0)');
});

test('an erased name is nowhere in the store, whatever its owner had played or cancelled', async () => {
  const world = await startWorld();
  const { ben, cat, mod } = world;
  mod.user.nick = 'Zaphod';
  await crown(world, mod);
  await mod.press(await mod.press(await ben.run('tournament'), 'Cancel tournament'), 'Confirm');
  const running = await startTournament(world, [ben, cat, mod, world.ann]);
  await mod.run('throw', { move: 'rock' });
  await world.wait(40 * SECOND);
  expect(running.text).toContain('Zaphod');

  await mod.press(await mod.run('forget'), 'Confirm');

  expect(await everythingStored(world)).not.toMatch(new RegExp(`Zaphod|${mod.id}`));
  expect(`${running.text}${(await cat.run('leaderboard')).text}`).not.toContain('Zaphod');
});

test.each(['Sam', `${'Long'.repeat(7)}`])('two players called %s can be told apart', async (name) => {
  const world = await startWorld();
  const twins = [world.addPerson(name), world.addPerson(name)];
  const expectApart = ({ text }) => {
    for (const { id } of twins)
      expect(text).toMatch(new RegExp(`${name.slice(0, 3)}\\S* \\(${id.slice(-4)}\\)`));
  };
  await beat(...twins);
  expectApart(await twins[0].run('history'));
  expectApart(await world.ann.run('leaderboard'));
  await endSeason(world);
  expectApart(await world.ann.run('leaderboard', { season: 1 }));
  expectApart(await startTournament(world, [world.ann, ...twins]));
  const { arena } = await startArena(world, twins, world.sandbox.addPlace());
  await world.wait(10 * SECOND);
  expectApart(arena);
});

test('any command or press brings a new name to the record, the archive and live games', async () => {
  const world = await startWorld();
  const { ann, ben, cat, sandbox } = world;
  await beat(ann, ben);
  await endSeason(world);
  await world.wait(SECOND);
  const rules = await ann.run('rules');
  ann.user.nick = 'Annie';
  await ann.press(rules, 'Commands');
  expect((await cat.run('leaderboard', { season: 1 })).text).toContain('`#1` Annie');

  const duel = await startDuel(ann, ben, { points: 1 });
  await ann.press(duel, 'Paper');
  ann.user.nick = 'Nan';
  await ann.run('rules');
  expect((await ben.run('board', {}, sandbox.addPlace())).text).toContain('Nan vs Ben');
  await ben.press(duel, 'Rock');

  ann.user.nick = 'Abroad';
  await ann.run('rules', {}, sandbox.addPlace({ guildId: sandbox.addServer() }));
  expect((await cat.run('leaderboard')).text).toContain('`#1` Nan');
  expect((await ann.run('leaderboard')).text).toContain('`#1` Abroad');
});

test('an unchanged name costs no write, and then no read, and an erased user’s new name is not stored', async () => {
  const calls = [];
  const counted =
    (backend, method) =>
    (...args) => {
      calls.push(method);
      return backend[method](...args);
    };
  const world = await startWorld({
    wrapBackend: (backend) => ({
      ...backend,
      read: counted(backend, 'read'),
      commit: counted(backend, 'commit'),
    }),
  });
  const { ann, ben } = world;
  const callsOfRules = async () => {
    calls.length = 0;
    await ann.run('rules');
    return [...calls];
  };
  await beat(ann, ben);
  await restart(world);
  await world.wait(0);
  expect(await callsOfRules()).toEqual(['read']);
  expect(await callsOfRules()).toEqual([]);

  await ann.press(await ann.run('forget'), 'Confirm');
  ann.user.nick = 'Zaphod';
  await ann.run('score');
  expect(await everythingStored(world)).not.toMatch(new RegExp(`Zaphod|${ann.id}`));
});
