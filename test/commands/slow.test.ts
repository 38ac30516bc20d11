// The world fails any test in which the bot calls Discord with an expired token.
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/base/time.js';
import { startDuel, startWorld, winRound } from '../support/world.js';
import { crowd, everythingStored, restart } from './setup.js';

function challenge(first, second, terms = {}, place?) {
  return first.run('challenge', { opponent: second.user, pace: 'slow', points: 1, ...terms }, place);
}

/** A match to two that Ann leads, and in whose second round only she has moved. */
async function annWaits({ ann, ben, wait }) {
  const board = await challenge(ann, ben, { points: 2 });
  await ann.press(board, 'Paper');
  await ben.press(board, 'Rock');
  await ann.press(board, 'Paper');
  // Ben is pinged once his own press is ten minutes old.
  await wait(10 * MINUTE);
  return board;
}

test('one command and a tap each make a rated duel, hours apart', async () => {
  const { ann, ben, wait, channel } = await startWorld();
  const board = await challenge(ann, ben);
  expect(board.buttons).toEqual(['Rock', 'Paper', 'Scissors', 'Decline', 'Withdraw']);
  await ann.press(board, 'Paper');
  expect(board.text).toContain(`${ann.mention} has moved.\n${ben.mention} accepts by picking a move.`);
  expect(board.text.replace('Rock, paper, scissors', '')).not.toMatch(/paper/i);
  expect(ben.pings()).toHaveLength(1);

  await wait(9 * HOUR);
  await ben.press(board, 'Rock');

  expect(board.text).toContain(`${ann.mention} wins`);
  expect(board.text).toContain('(+162)');
  expect(ann.pings()).toEqual([
    expect.stringMatching(`^🏆 ${ann.mention} wins[^]*/${channel.id}/${board.id}$`),
  ]);
});

test.each([
  ['a channel', {}],
  ['a thread', { kind: 'thread' }],
  ['a group DM', { kind: 'group-dm' }],
  ['a server without the bot', { userInstalled: true }],
  ['a channel where the bot has no permission', { botPermissions: 0n }],
])('a match lasts for days in %s, with a restart before each move', async (_, traits) => {
  const world = await startWorld();
  const { ann, ben } = world;
  const place = world.sandbox.addPlace(traits);
  const board = await challenge(ann, ben, { points: 2 }, place);
  const moves = [
    [ben, 'Rock', '(0-0)'],
    [ann, 'Paper', '(1-0)'],
    [ann, 'Rock', '(1-0)'],
    [ben, 'Rock', '(1-0)'],
    [ben, 'Paper', '(1-0)'],
    [ann, 'Scissors', '(2-0)'],
  ];
  for (const [player, move, score] of moves) {
    await world.wait(3 * DAY);
    await restart(world);
    await world.wait(HOUR);
    await player.press(board, move);
    expect(board.score).toBe(score);
  }
  expect([ann.pings().length, ben.pings().length]).toEqual([3, 4]);
  expect(await ann.record(place)).toBe('1 win, 0 losses');
  await world.wait(30 * DAY);
  expect(world.logs).toEqual([]);
});

test('nobody is pinged within ten minutes of their own press or their last ping', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await challenge(ann, ben, { points: 9 });
  await ann.press(board, 'Rock');
  await wait(9 * MINUTE);
  await ben.press(board, 'Rock');
  expect(ann.pings()).toEqual([]);

  await wait(2 * MINUTE);
  await ben.press(board, 'Rock');
  expect(ann.pings()).toEqual([expect.stringContaining('Ben has moved')]);

  await wait(HOUR);
  await ann.press(board, 'Rock');
  await ann.press(board, 'Rock');
  expect(ben.pings().slice(1)).toEqual([expect.stringContaining('Ann has moved')]);
});

test.each([
  ['ben', 'Decline', 'declined'],
  ['ann', 'Withdraw', 'withdrew'],
])('%s can still %s after six days, and the sealed move stays secret', async (who, label, word) => {
  const world = await startWorld();
  const board = await challenge(world.ann, world.ben);
  await world.ann.press(board, 'Paper');
  await world.wait(6 * DAY);
  await world[who].press(board, label);
  expect(board.text).toContain(word);
  expect(board.text.replace('Rock, paper, scissors', '')).not.toMatch(/paper/i);
  await challenge(world.ann, world.ben);
  expect(world.latest().buttons).toContain('Withdraw');
});

test('a challenge lapses after seven days, though its challenger moved on the sixth', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await challenge(ann, ben);
  await wait(6 * DAY);
  await ann.press(board, 'Paper');
  await wait(DAY + MINUTE);
  await ben.press(board, 'Scissors');
  expect(board.buttons).toEqual(['Challenge again']);
  expect(await ben.record()).toBe('0 wins, 0 losses');
});

test('the first stranger to move takes an open challenge, and nobody else takes a direct one', async () => {
  const { ann, ben, cat, wait } = await startWorld();
  const direct = await challenge(ann, ben);
  expect((await cat.press(direct, 'Rock')).private).toBe(true);
  const board = await ann.run('open', { pace: 'slow', points: 2 });
  await ann.press(board, 'Paper');
  const open = board.snapshot;
  await wait(DAY);
  await cat.press(open, 'Rock');
  expect((await ben.press(open, 'Scissors')).private).toBe(true);
  expect(board.score).toBe('(1-0)');
  expect((await challenge(ann, cat)).text).toContain('already have a slow duel');
});

test('Claim says when it will work, and two days after the ping ends the match as a time-out', async () => {
  const world = await startWorld();
  const { ann, ben, cat, wait } = world;
  const board = await annWaits(world);
  const worksAt = world.now() + 2 * DAY;
  await wait(2 * DAY - MINUTE);
  const early = await ann.press(board, 'Claim');
  expect(early.private).toBe(true);
  expect(Math.abs(Number(/<t:(\d+)/.exec(early.text)[1]) * 1000 - worksAt)).toBeLessThan(MINUTE / 2);

  await wait(2 * MINUTE);
  expect((await ben.press(board, 'Claim')).text).toContain('Make your own move first');
  expect((await cat.press(board, 'Claim')).private).toBe(true);
  await ann.press(board, 'Claim');
  expect(board.text).toContain(`${ben.mention} ran out of time`);
  expect(ben.pings().at(-1)).toContain('ran out of time');
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('a late move counts until Claim is pressed', async () => {
  const world = await startWorld();
  const board = await annWaits(world);
  await world.wait(13 * DAY);
  const waiting = board.snapshot;
  await world.ben.press(board, 'Scissors');
  expect((await world.ann.press(waiting, 'Claim')).text).toContain('Make your own move first');
  expect(board.score).toBe('(1-1)');
});

test('Claim does not work in the first 15 minutes after an outage', async () => {
  const world = await startWorld();
  const board = await annWaits(world);
  await world.stopBot();
  world.skip(3 * DAY);
  await world.startBot();
  await world.wait(14 * MINUTE);
  expect((await world.ann.press(board, 'Claim')).text).toContain('does not work yet');
  await world.wait(2 * MINUTE);
  await world.ann.press(board, 'Claim');
  expect(board.text).toContain('ran out of time');
});

test('fourteen days with no move end the match with no result', async () => {
  const world = await startWorld();
  const board = await annWaits(world);
  await world.wait(14 * DAY + MINUTE);
  await world.ann.press(board, 'Claim');
  expect(board.text).toContain('Nobody moved for two weeks');
  expect(await world.ann.record()).toBe('0 wins, 0 losses');
});

test('a pair has one in a channel, beside a live duel, and each counts toward the ten', async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  await annWaits(world);
  expect((await challenge(ben, ann)).text).toContain('already have a slow duel');
  expect((await startDuel(ann, ben)).score).toBe('(0-0)');
  for (const other of crowd(world, 8)) expect((await challenge(ann, other)).private).toBe(false);
  expect((await challenge(ann, world.cat)).text).toContain('limit of 10');
});

test('the server’s pace is the default, and Rematch keeps a match’s own', async () => {
  const { ann, ben, cat, mod, wait } = await startWorld();
  expect((await mod.admin('settings', { pace: 'slow' })).text).toContain('Pace of challenges: slow');
  expect((await cat.run('open', { pace: 'live' })).buttons).toContain('Accept');
  const board = await ann.run('challenge', { opponent: ben.user, points: 1 });
  await ann.press(board, 'Paper');
  await ben.press(board, 'Rock');

  await mod.admin('settings', { pace: 'live' });
  await wait(30 * DAY);
  expect((await ben.press(board, 'Rematch')).text).toContain('Slow duel');
});

test('throw, board and forfeit mean a live duel first', async () => {
  const { ann, ben, cat, latest } = await startWorld();
  const slow = await challenge(ann, ben);
  await ben.press(slow, 'Rock');
  const live = await startDuel(ann, cat);
  await cat.press(live, 'Rock');

  await ann.run('throw', { move: 'paper' });
  expect((await ann.run('board')).score).toBe('(1-0)');
  await ann.run('forfeit');
  expect(latest().text).toContain(`${ann.mention} forfeited`);
  expect(slow).toMatchObject({ score: '(0-0)', buttons: expect.arrayContaining(['Claim']) });
  expect((await ann.run('forfeit')).text).toContain('Give up this game?');
});

test('with several slow duels here, each command asks which is meant', async () => {
  const { ann, ben, cat } = await startWorld();
  const boards = [await challenge(ann, ben), await challenge(ann, cat)];
  await ben.press(boards[0], 'Rock');
  await cat.press(boards[1], 'Rock');

  expect((await ann.run('board')).buttons).toEqual(['Resume', 'Resume', 'Cancel']);
  expect((await ann.run('forfeit')).buttons).toEqual(['Forfeit', 'Forfeit', 'Cancel']);
  const question = await ann.run('throw', { move: 'paper' });
  expect(question).toMatchObject({ private: true, text: expect.stringMatching(/Which one.*Ben.*Cat/s) });
  await ann.press(question, question.buttons[0]);
  expect(boards.map(({ score }) => score)).toEqual(['(1-0)', '(0-0)']);
});

test('with no game here, board lists the others with links, those that wait for the player first', async () => {
  const { ann, ben, cat, sandbox, wait } = await startWorld();
  const sealed = await challenge(ann, ben, {}, sandbox.addPlace());
  await ann.press(sealed, 'Rock');
  const invited = await challenge(cat, ann, {}, sandbox.addPlace({ kind: 'thread' }));
  const abroad = await challenge(cat, ann, {}, sandbox.addPlace({ guildId: sandbox.addServer() }));
  await wait(DAY);

  const list = await ann.run('board');
  expect(list.private).toBe(true);
  expect(list.text).toMatch(new RegExp(`👉 Cat.*/${invited.id}\n⏳ Ann.*/${sealed.id}\n`));
  expect(list.text).not.toContain(abroad.id);
});

test('a typed move stays secret, and a button sends its ping where the bot may not post', async () => {
  const { ann, ben, wait, latest, channel } = await startWorld();
  channel.botPermissions = 0n;
  const board = await challenge(ann, ben);
  await wait(DAY);
  const offer = await ben.run('throw', { move: 'rock' });
  expect(latest().id).toBe(board.id);
  await ben.press(offer, 'Ping them');
  expect(ann.pings()).toEqual([expect.stringContaining('Ben has moved')]);
  expect(latest().text.replace('Rock, paper, scissors', '')).not.toMatch(/rock/i);
});

test('forget gives up a slow duel whose tokens have long expired', async () => {
  const world = await startWorld();
  await annWaits(world);
  await challenge(world.cat, world.ann);
  await world.wait(3 * DAY);
  await world.ann.press(await world.ann.run('forget'), 'Confirm');
  expect(await everythingStored(world)).not.toContain(world.ann.id);
  expect(await world.ben.record()).toBe('1 win, 0 losses');
  expect((await world.cat.run('board')).buttons).toEqual([]);
});

test('when a typed command changes a board that is too old to edit, its ping becomes the board', async () => {
  const { ann, ben, wait, latest } = await startWorld();
  const board = await challenge(ann, ben, { points: 2 });
  await ann.press(board, 'Paper');
  await wait(DAY);
  await ben.run('throw', { move: 'rock' });
  expect(latest()).toMatchObject({ score: '(1-0)', pinged: [ann.id] });

  await ann.press(latest(), 'Paper');
  await wait(DAY);
  await ben.press(await ben.run('forfeit'), 'Forfeit');
  expect(latest().text).toContain(`${ben.mention} forfeited`);
});

test('a ping for someone who was here a moment ago is postponed, across a restart, and not lost', async () => {
  const world = await startWorld();
  const { ann, ben, wait } = world;
  const board = await challenge(ann, ben, { points: 2 });
  await ann.press(board, 'Paper');
  await wait(4 * MINUTE);
  for (const move of ['Rock', 'Paper']) await ben.press(board, move);
  await restart(world);
  await wait(5 * MINUTE);
  expect(ann.pings()).toEqual([]);
  await wait(MINUTE);
  expect(ann.pings()).toEqual([expect.stringContaining('Ben has moved')]);
});

test.each(['a move', '/rps board'])('a postponed ping is dropped after %s', async (what) => {
  const { ann, ben, wait } = await startWorld();
  const board = await challenge(ann, ben, { points: 2 });
  await winRound(board, ann, ben);
  await (what === 'a move' ? ann.press(board, 'Rock') : ann.run('board'));
  await wait(11 * MINUTE);
  expect(ann.pings()).toEqual([]);
});

test('Claim pings someone who was never told, and their two days start then', async () => {
  const world = await startWorld();
  const { ann, ben, wait, channel } = world;
  channel.botPermissions = 0n;
  const board = await challenge(ann, ben, { points: 2 });
  await winRound(board, ann, ben);
  await wait(DAY);
  await ann.run('throw', { move: 'rock' });
  await wait(3 * DAY);
  const pingsBefore = ben.pings().length;

  expect((await ann.press(board, 'Claim')).text).toContain('has not been told yet');
  expect(ben.pings()).toHaveLength(pingsBefore + 1);
  await wait(2 * DAY - MINUTE);
  expect((await ann.press(board.followed, 'Claim')).text).toContain('does not work yet');
  await wait(2 * MINUTE);
  await ann.press(board.followed, 'Claim');
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('where the bot may post, a typed move pings by itself, and not under the command', async () => {
  const { ann, ben, wait, latest } = await startWorld();
  await challenge(ann, ben);
  await wait(DAY);
  await ben.run('throw', { move: 'rock' });
  await wait(3000);
  expect(latest()).toMatchObject({ pinged: [ann.id], text: expect.stringContaining('Ben has moved') });
  expect(latest().snapshot.origin).toBeUndefined();
});

test('the last ping names the winner and the stake', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await challenge(ann, ben, { stake: 'buys lunch' });
  await ann.press(board, 'Rock');
  await wait(HOUR);
  await ben.press(board, 'Paper');
  expect(ann.pings()).toEqual([
    expect.stringMatching(`^🏆 ${ben.mention} wins.*\n.*falls on ${ann.mention}: ..buys lunch`),
  ]);
});

test('ten challenges to one person, each with a first move, ping once for each cooldown', async () => {
  const { ann, ben, sandbox, wait, latest } = await startWorld();
  const places = Array.from({ length: 10 }, () => sandbox.addPlace());
  for (const place of places) await challenge(ann, ben, {}, place);
  const boards = places.map((place) => latest(place));
  await wait(HOUR);
  for (const board of boards) await ann.press(board, 'Rock');
  await wait(HOUR);
  expect(ben.pings()).toHaveLength(2);
});

test('a running board has no line that wraps at 320 px', async () => {
  const { ann, ben } = await startWorld();
  const board = await challenge(ann, ben, { points: 2, variant: 'rpsls', stake: 'sings' });
  await winRound(board, ben, ann);
  await ann.press(board, 'Rock');
  const lines = board.text
    .replaceAll(/<@\d+>/g, '@Ann')
    .replaceAll(/^-?# |[*`]/gm, '')
    .split('\n');
  expect(lines.filter((line) => line.length > 36)).toEqual([]);
  expect(board.text).toMatch(/Stake: sings.*Round 2.*First to 2 points.*two days\? Claim/s);
});
