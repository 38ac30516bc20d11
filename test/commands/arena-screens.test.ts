import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND, WEEK } from '../../src/base/time.js';
import { ban } from '../support/world.js';
import {
  annMeetsBen,
  arenaWorld,
  eventsOf,
  join,
  MINUTES,
  opponentOf,
  PAIRING,
  startArena,
  TO_THE_END,
  TURN,
  takeRound,
} from './arena-setup.js';

test('a private board says why its match ended, and why its player is paused', async () => {
  const { world, ann, ben } = await annMeetsBen({ points: 2 });
  await takeRound(ann, ben);
  await ann.play('Rock');
  await world.wait(TURN + SECOND);
  expect(ben.board.text).toMatch(/Lost to Ann.*ran out of time.*Paused.*Your time ran out/s);
  expect(ann.board.text).toMatch(/Beat Ben.*ran out of time.*Finding an opponent/s);
});

test('a waiting player’s rank follows the others’ results, and pairing is seen to stop', async () => {
  const world = await arenaWorld();
  const [ann, ben, cat] = (await startArena(world, [world.ann, world.ben, world.cat])).players;
  await cat.play('Pause');
  await takeRound(ann, ben);
  await ann.play('Pause');
  await world.wait(2 * PAIRING);
  expect([ann, cat, ben].map(({ board }) => /Rank (\d)/.exec(board.text)[1])).toEqual(['1', '2', '3']);

  await world.wait(MINUTES * MINUTE - 20 * SECOND);
  for (const { board } of [ann, ben]) expect(board.text).toContain('No more matches');
});

test('at the start, the ping, the public board and the private ones agree', async () => {
  const world = await arenaWorld();
  const board = await world.mod.run('arena', { 'starts-in': 1 });
  const ann = await join(world.ann, board);
  expect(ann.board.text).toContain('You are signed up');
  await world.wait(MINUTE);
  expect(ann.pings()).toEqual([expect.stringContaining(board.id)]);
  expect(board.buttons).toEqual(['Join', 'My board', 'Cancel arena']);
  expect(ann.board.text).toContain('Finding an opponent');
});

test('a start ping does not link to a board that is too old to say so', async () => {
  const world = await arenaWorld();
  const board = await world.mod.run('arena', { 'starts-in': 60 });
  await world.ann.press(board, 'Join');
  await world.wait(HOUR);
  expect(world.latest()).toMatchObject({
    pinged: [world.ann.id],
    text: expect.not.stringContaining('https:'),
  });
});

test('My board is the way back to one’s matches, and /rps board gives the host a live board', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  expect((await world.cat.press(board, 'My board')).text).toBe('You have not joined this arena.');
  const back = await ann.press(board, 'My board');
  await join(world.mod, board);
  const hosts = await world.mod.run('board');
  expect(hosts.buttons).toContain('Cancel arena');

  await takeRound({ ...ann, board: back, play: (move) => ann.press(back, move) }, ben);
  await world.wait(2 * PAIRING);
  expect([back.text, hosts.text]).toEqual([
    expect.stringContaining('Beat Ben'),
    expect.stringContaining('Ann **2**'),
  ]);
});

test('a sign-up can be withdrawn, and only those who stayed are told of a cancellation', async () => {
  const { ann, ben, cat, mod, wait } = await arenaWorld();
  const board = await mod.run('arena', { 'starts-in': 60 });
  for (const person of [ann, ben]) await person.press(board, 'Join');
  expect((await ann.press(board, 'Leave')).text).toContain('no longer signed up');
  expect((await cat.press(board, 'Leave')).text).toContain('not joined');
  await wait(20 * MINUTE);
  expect(board.text).toMatch(/Players: 1\*\*\n-# Ben$/);

  await mod.press(await mod.press(board, 'Cancel arena'), 'Confirm');
  expect([ann.pings(), ben.pings()]).toEqual([[], [expect.stringContaining('Mod cancelled the arena')]]);
});

test('Same time next week books the same arena, for whoever could book that far ahead', async () => {
  const { world, board, ann, ben } = await annMeetsBen({ name: 'Friday' });
  const startOf = ({ text }) => Number(/Start.*?<t:(\d+)/.exec(text)[1]);
  const firstStart = startOf(board);
  await takeRound(ann, ben);
  await world.wait(TO_THE_END);
  expect((await ann.press(board, 'Same time next week')).text).toContain('needs Manage Server');

  const next = await world.mod.press(board, 'Same time next week');
  expect(next.text).toContain('Friday');
  expect(Math.abs(startOf(next) - firstStart - WEEK / SECOND)).toBeLessThan(30);
});

test('dismissing one’s board is no way out of a losing match', async () => {
  const { world, ann, ben } = await annMeetsBen({ points: 2 });
  await ben.play('Rock');
  world.sandbox.deleteMessage(ben.board.snapshot);
  await ann.play('Paper');
  await ann.play('Paper');
  await world.wait(TURN / 2);
  expect(opponentOf(ann)).toBe('Ben');
  await world.wait(TURN);
  expect(eventsOf(world, 'result')).toMatchObject([{ winnerId: ann.id, ending: 'timeout' }]);
});

test('once an arena has begun, only Manage Server cancels it', async () => {
  const { ann } = await arenaWorld();
  const board = await ann.run('arena', { 'starts-in': 0 });
  expect((await ann.press(board, 'Cancel arena')).text).toBe('Only a member with Manage Server can do that.');
});

test.each(['banned', 'erased'])('a loser who is %s does not take the winner’s title away', async (fate) => {
  const world = await arenaWorld();
  const [ann, ben, cat, dan] = (await startArena(world, [world.ann, world.ben, world.cat, world.dan]))
    .players;
  await takeRound(ann, ben);
  await takeRound(cat, dan);
  await (fate === 'banned' ? ban(world, ben) : ben.press(await ben.run('forget'), 'Confirm'));
  await world.wait(TO_THE_END);
  expect(eventsOf(world, 'champion')).toMatchObject([{ winnerId: ann.id }]);
});

test('an erased winner leaves a placeholder, and not an arena with no winner', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await takeRound(ann, ben);
  await world.wait(TO_THE_END);
  await ann.press(await ann.run('forget'), 'Confirm');
  expect(board.text).toMatch(/\*Former player\* wins the arena.*`#2` Ben/s);
});

test('an arena in which nothing happens commits nothing, and a Resume wakes it', async () => {
  let commits = 0;
  const wrapBackend = (backend) => ({ ...backend, commit: (commit) => ++commits && backend.commit(commit) });
  const world = await arenaWorld({ wrapBackend });
  const [ann, ben] = (await startArena(world, [world.ann, world.ben])).players;
  await ann.play('Pause');
  await takeRound(ann, ben);
  for (let time = 0; time < 10; time++) await world.wait(PAIRING);
  commits = 0;
  for (let time = 0; time < 30; time++) await world.wait(PAIRING);
  expect(commits).toBe(0);

  await ann.play('Resume');
  for (let time = 0; time < 6; time++) await world.wait(PAIRING);
  expect(opponentOf(ann)).toBe('Ben');
});

test('a member without Manage Server hosts three unfinished arenas at most', async () => {
  const { ann, mod, sandbox } = await arenaWorld();
  const book = (host) => host.run('arena', { minutes: 5 }, sandbox.addPlace());
  const boards = [await book(ann), await book(ann), await book(ann)];
  expect((await book(ann)).text).toContain('already host three');
  await ann.press(await ann.press(boards[0], 'Cancel arena'), 'Confirm');
  for (const host of [ann, mod, mod, mod, mod]) expect((await book(host)).private).toBe(false);
});

test('the start ping says that matches are starting, and its Join shows one that already has', async () => {
  const { world, ann } = await annMeetsBen();
  const ping = world.latest();
  expect(ping.text).toContain('matches are starting! Press Join now for your board.');
  expect(opponentOf(await join(ann, ping))).toBe('Ben');
});

test('a match that times out in round one names no loser, and the arena says why it has no winner', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await ann.play('Rock');
  await world.wait(TURN + SECOND);
  for (const player of [ann, ben]) {
    expect(player.board.text).toMatch(/No result with.*Time ran out in round one/s);
    expect(player.board.text).not.toContain('❓');
  }
  await world.wait(TO_THE_END);
  expect(board.text).toContain('No player has scored');
});

test.each([
  [MINUTES, 'The arena is over'],
  [14, 'See the channel for the result'],
])('after an arena of %i minutes, an idle player’s board says "%s"', async (minutes, words) => {
  const { world, ben } = await annMeetsBen({ minutes });
  await world.wait(TURN + SECOND);
  await world.wait(minutes * MINUTE - 2 * TURN);
  expect(ben.board.text).toContain('No more matches');
  await world.wait(TURN);
  expect(ben.board.text).toContain(words);
});

test('a jump of the clock past the end takes Join and Cancel off a board that can still be edited', async () => {
  const { world, board } = await annMeetsBen();
  await world.wait(MINUTES * MINUTE - 30 * SECOND);
  await world.wait(5 * MINUTE);
  expect(board.buttons).toEqual(['Same time next week']);
});

test('a jump past the life of its token posts the result, and the old board catches up when pressed', async () => {
  const { world, board, ann } = await annMeetsBen({ minutes: 12 });
  await world.wait(11 * MINUTE);
  await world.wait(5 * MINUTE);
  expect(world.latest().buttons).toEqual(['Same time next week']);
  await ann.press(board, 'Join');
  expect(board.buttons).toEqual(['Same time next week']);
});

test('players without a point have the same rank on their own board as on the public one', async () => {
  const world = await arenaWorld();
  const { board, players } = await startArena(world, [world.ann, world.ben, world.cat, world.dan]);
  await takeRound(players[0], players[1]);
  await world.wait(2 * PAIRING);
  for (const { user, board: own } of players)
    expect(board.text).toContain(`\`#${/Rank (\d)/.exec(own.text)[1]}\` ${user.name}`);
});

test('a private copy of a booked arena, which nothing updates, does not count the sign-ups', async () => {
  const { ann, mod, channel, wait } = await arenaWorld();
  const board = await mod.run('arena', { 'starts-in': 60 });
  Object.assign(channel, { userInstalled: true, mayPost: false });
  const copy = await ann.run('board');
  await ann.press(board, 'Join');
  await wait(2 * PAIRING);
  expect(copy).toMatchObject({ private: true, text: expect.not.stringContaining('Players: 0') });
});

test('the podium pings everyone on it, and nobody who has not scored', async () => {
  const world = await arenaWorld();
  const people = [world.ann, world.ben, world.cat, world.dan];
  const [ann, ben, cat, dan] = (await startArena(world, people)).players;
  await takeRound(ann, ben);
  await takeRound(cat, dan);
  await world.wait(TO_THE_END);
  const isToldOfEnd = (person) => person.pings().at(-1).includes('wins the arena');
  expect(people.map(isToldOfEnd)).toEqual([true, false, true, false]);
});
