import { describe, expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/base/time.js';
import { drawScoreImage } from '../../src/discord/views/score-image/score-image.js';
import { StoreError } from '../../src/store/errors.js';
import { ban, beat, startDuel, startWorld, winRound } from '../support/world.js';
import { everythingStored, restart, startTournament } from './setup.js';
import { endSeason, startArena, winTitle } from './titles.js';

const BANNED = { private: true, text: expect.stringContaining('You are banned') };

const unban = ({ mod }, { user }) => mod.admin('unban', { player: user });
const leaderboard = async ({ mod }, season?) => (await mod.run('leaderboard', { season })).text;

test('a ban takes a player off the leaderboard, the champions and the archive, and the rest move up', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  await winTitle(world, ann, [ben, cat]);
  await endSeason(world);
  await beat(ann, ben);
  expect(await leaderboard(world, 1)).toMatch(/`#1` Ann.*champions: Ann/s);

  expect((await ban(world, ann)).private).toBe(true);
  for (const season of [1, 2]) {
    expect(await leaderboard(world, season)).not.toMatch(/Ann|champions/);
    expect(await leaderboard(world, season)).toContain('`#1` Ben');
  }
  expect((await ann.run('score')).text).not.toContain('Rank');
  await endSeason(world);
  expect(await leaderboard(world, 2)).not.toContain('Ann');
});

test('a ban asks first, and ban and unban say what they did, or that there was nothing to do', async () => {
  const world = await startWorld();
  const { ann, ben, mod, sandbox } = world;
  const ask = (player = ann.user) => mod.admin('ban', { player });
  await beat(ann, ben);
  const [cancelled, first, second] = [await ask(), await ask(), await ask()];
  expect(first).toMatchObject({ private: true, text: expect.stringContaining('archive go for good') });
  await mod.press(cancelled, 'Cancel');
  expect(await leaderboard(world)).toContain('Ann');
  expect((await unban(world, ann)).text).toContain(`${ann.mention} is not banned`);

  expect((await mod.press(first, 'Confirm')).text).toContain(`${ann.mention} is banned`);
  for (const answer of [await mod.press(second, 'Confirm'), await ask()])
    expect(answer).toMatchObject({ buttons: [], text: expect.stringContaining('already banned') });
  expect((await unban(world, ann)).text).toContain('may play');
  expect(await ask(sandbox.bot)).toMatchObject({ buttons: [], text: expect.stringContaining('bot cannot') });
});

test('a banned player’s rating is in neither the text nor the picture of their score', async () => {
  const world = await startWorld();
  await beat(world.ann, world.ben);
  await ban(world, world.ann);
  const score = await world.ann.run('score');
  await vi.waitFor(() => expect(score.snapshot.attachments).toHaveLength(1));
  expect(JSON.stringify(score.snapshot.components)).not.toMatch(/rating|chart/i);
  const unrated = await drawScoreImage({ curve: [], moves: { paper: 1 } });
  expect(unrated.equals(score.snapshot.attachments[0].data)).toBe(true);
});

test('an unban lets them play again, with their rating, and the settings count the bans', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  const count = async () => /Banned players: (\d+)/.exec((await mod.admin('settings')).text)[1];
  await beat(ann, ben);
  for (const player of [ann, cat]) await ban(world, player);
  expect(await count()).toBe('2');

  for (const player of [ann, ben]) await unban(world, player);
  expect(await count()).toBe('1');
  expect(await leaderboard(world)).toContain('`#1` Ann');
  expect((await beat(ann, ben)).text).toContain('📈');
});

test('every way into a game with people is refused privately, after a restart and an erasure too', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  const finished = await beat(ann, ben);
  await ban(world, ann);
  await ann.press(await ann.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toContain(ann.id);
  await restart(world);

  for (const command of ['open', 'tournament', 'group', 'arena'])
    expect(await ann.run(command), command).toMatchObject(BANNED);
  for (const pace of ['live', 'slow'])
    expect(await ann.run('challenge', { opponent: ben.user, pace })).toMatchObject(BANNED);
  expect(await ann.press(finished, 'Rematch')).toMatchObject(BANNED);
  expect(await ben.run('challenge', { opponent: ann.user })).toMatchObject({
    private: true,
    text: expect.stringContaining('cannot play against people'),
  });
  for (const [board, label] of [
    [await ben.run('open'), 'Accept'],
    [await ben.run('open', { pace: 'slow' }), 'Rock'],
    [await cat.run('tournament'), 'Join'],
    [await cat.run('group'), 'Rock'],
    [await mod.run('arena'), 'Join'],
  ])
    expect(await ann.press(board, label), label).toMatchObject(BANNED);
});

test('a ban leaves the computer, other servers and direct messages alone', async () => {
  const world = await startWorld();
  const { ann, ben, sandbox } = world;
  const places = [sandbox.addPlace({ guildId: sandbox.addServer() }), sandbox.addPlace({ kind: 'dm' })];
  const duels = [];
  for (const place of places) duels.push(await startDuel(ann, ben, { points: 1 }, place));
  const solo = await ann.run('start', { points: 1 });
  await ban(world, ann);

  expect((await ann.press(solo, 'Paper')).text).toContain('You won');
  expect((await ann.run('start', { points: 1 })).buttons).toContain('Rock');
  for (const duel of duels) await winRound(duel, ann, ben);
  for (const place of places) await beat(ann, ben, place);
  expect(await ann.record(places[0])).toBe('2 wins, 0 losses');
  expect((await ben.run('leaderboard', {}, places[0])).text).toContain('`#1` Ann');
});

test('an interrupted ban finishes by itself, and a game that outlives it brings no rank and no title', async () => {
  let isBroken = false;
  const wrapBackend = (backend) => ({
    ...backend,
    membersFrom: (...query) =>
      isBroken ? Promise.reject(new StoreError('gone')) : backend.membersFrom(...query),
  });
  const world = await startWorld({ wrapBackend });
  const { ann, ben, cat, sandbox } = world;
  await winRound(await startTournament(world, [ann, ben, cat]), ben, cat);
  const final = world.latest();
  const duel = await startDuel(ann, cat, {}, sandbox.addPlace());
  isBroken = true;
  expect((await ban(world, ann)).text).toContain('Something went wrong');

  await winRound(final, ann, ben);
  expect(await leaderboard(world)).not.toMatch(/Ann|champions/);
  expect(world.events.map(([name]) => name)).not.toContain('champion');

  await world.stopBot();
  isBroken = false;
  await world.startBot();
  await world.wait(10 * SECOND);
  expect(duel.text).toContain(`A moderator removed ${ann.mention}`);
});

describe('a ban ends', () => {
  test.each([{}, { stake: 'buys lunch' }, { pace: 'slow' }])('a duel with the terms %o', async (terms) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const duel = await ann.run('challenge', { opponent: ben.user, ...terms });
    if (!terms.pace) await ben.press(duel, 'Accept');
    await winRound(duel, ann, ben);
    await ban(world, ann);

    expect(duel.text).toContain(`${ben.mention} wins the match`);
    expect(await ben.record()).toBe('1 win, 0 losses');
    expect(await leaderboard(world)).not.toContain('Ann');
  });

  test('their challenges, and those to them', async () => {
    const world = await startWorld();
    const { ann, ben } = world;
    const [own, received] = [
      await ann.run('open'),
      await ben.run('challenge', { opponent: ann.user, pace: 'slow' }),
    ];
    await ban(world, ann);
    for (const { text } of [own, received]) expect(text).toContain('because a moderator removed');
  });

  test('their place in a lobby', async () => {
    const world = await startWorld();
    const { ann, ben } = world;
    const lobby = await ben.run('tournament');
    await ann.press(lobby, 'Join');
    await ban(world, ann);
    expect(lobby.text).toContain('1 of 32');
    expect(lobby.text).not.toContain('Ann');
  });

  test.each(['an entrant', 'no entrant'])('their charge of a lobby, as %s', async (role) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const lobby = await ann.run('tournament');
    await ben.press(lobby, 'Join');
    if (role === 'no entrant') await ann.press(lobby, 'Leave');
    await ban(world, ann);
    expect(lobby.text).toContain('Hosted by Ben');
    expect((await ann.press(lobby, 'Start')).text).toContain('Only the host');
  });

  test.each(['in a match', 'between stages'])('their run in a knockout, %s', async (moment) => {
    const world = await startWorld();
    const { ann, ben, cat, mod } = world;
    const bracket = await startTournament(world, [ann, ben, cat, mod]);
    if (moment === 'between stages') await winRound(bracket, ann, mod);
    await ban(world, ann);
    await winRound(bracket, ben, cat);
    if (moment === 'in a match') {
      expect(world.latest().text).toContain('~~Ann~~ (removed by a moderator)');
      await winRound(world.latest(), ben, mod);
    }

    expect(await leaderboard(world)).toMatch(/champions: Ben$/);
    expect(await leaderboard(world)).not.toContain('Ann');
  });

  test.each([1, 2])('their part in round %i of a group throw', async (round) => {
    const world = await startWorld();
    const { ann, ben, cat } = world;
    const group = (await ben.run('group')).followed;
    if (round === 2) {
      for (const player of [ann, ben, cat]) await player.press(group, 'Rock');
      await ben.press(group, 'Reveal');
    }
    await ann.press(group, 'Scissors');
    await ban(world, ann);
    await winRound(group, ben, cat);
    if (round === 1) await ben.press(group, 'Reveal');

    expect(group.text).toContain(`${ben.mention} wins`);
    expect(world.events).toEqual([['group', expect.objectContaining({ playerIds: [ben.id, cat.id] })]]);
  });

  test('their part in a group throw that they host, which passes to the first who threw', async () => {
    const world = await startWorld();
    const { ann, ben, cat } = world;
    const group = (await ann.run('group')).followed;
    await winRound(group, ben, cat);
    await ban(world, ann);
    expect((await ann.press(group, 'Reveal')).text).toContain('Only the host');
    await ben.press(group, 'Reveal');
    expect(group.text).toContain(`${ben.mention} wins`);
  });

  test.each([0, 1])('their match and their lead in an arena, as joiner %i', async (seat) => {
    const world = await startWorld();
    const players = [world.ann, world.ben];
    const { arena, boards } = await startArena(world, players);
    const [cheat, other] = [players[seat], players[1 - seat]];
    await cheat.press(boards[seat], 'Paper');
    await other.press(boards[1 - seat], 'Rock');
    await world.wait(12 * SECOND);
    for (const [position, player] of players.entries()) await player.press(boards[position], 'Rock');
    expect(arena.text).toContain(`\`#1\` ${cheat.user.name}`);
    await ban(world, cheat);

    expect(boards[seat].text).toContain('You are banned');
    expect(boards[1 - seat].text).toContain(`Beat ${cheat.user.name}`);
    expect(await cheat.press(arena, 'Join')).toMatchObject(BANNED);
    await world.wait(5 * MINUTE);
    expect(arena.text).toContain(`${other.mention} wins the arena`);
    expect(arena.text).not.toContain(cheat.user.name);
  });

  test('their place in a booked arena, so its start does not ping them', async () => {
    const world = await startWorld();
    const { ann, ben, mod } = world;
    const arena = await mod.run('arena', { 'starts-in': 60 });
    for (const player of [ann, ben]) await player.press(arena, 'Join');
    await ban(world, ann);
    await world.wait(60 * MINUTE);
    expect([ann.pings().length, ben.pings().length]).toEqual([0, 1]);
  });
});

test('a duel that a ban has ended offers no Rematch, on its board or in its ping', async () => {
  const world = await startWorld();
  const board = await startDuel(world.ann, world.ben);
  await ban(world, world.ben);
  expect(world.latest().pinged).toEqual([world.ann.id]);
  expect([board.buttons, world.latest().buttons]).toEqual([[], []]);
});

test.each([
  ['links to a board that shows it', MINUTE, true],
  ['does not link to a board that is too old to edit', 60 * MINUTE, false],
])('the ping for a slow duel that a ban ended %s', async (_, age, hasLink) => {
  const world = await startWorld();
  const { ann, ben } = world;
  await winRound(await ann.run('challenge', { opponent: ben.user, pace: 'slow' }), ann, ben);
  await world.wait(age);
  await ban(world, ben);
  const ping = ann.pings().at(-1);
  expect(ping).toContain(`A moderator removed ${ben.mention}`);
  expect(ping.includes('discord.com/channels')).toBe(hasLink);
});
