import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND, WEEK } from '../../src/base/time.js';
import { ban } from '../support/world.js';
import {
  annMeetsBen,
  arenaWorld,
  eventsOf,
  join,
  opponentOf,
  PAIRING,
  publicMessages,
  TO_THE_END,
} from './arena-setup.js';
import { crowd, restart } from './setup.js';

test('by default it starts in 2 minutes, runs for 15 and plays to 2 points', async () => {
  const { ann, now } = await arenaWorld();
  const board = await ann.run('arena');
  const [start, end] = [...board.text.matchAll(/<t:(\d+):[ft]>/g)].map(([, seconds]) => seconds * SECOND);

  expect(Math.round((start - now()) / MINUTE)).toBe(2);
  expect(end - start).toBe(15 * MINUTE);
  expect(board.text).toContain('First to 2');
});

test('with no wait it opens at once', async () => {
  const world = await arenaWorld();
  const board = await world.ann.run('arena', { 'starts-in': 0 });
  const [ann] = [await join(world.ann, board), await join(world.ben, board)];
  await world.wait(PAIRING);
  expect(opponentOf(ann)).toBe('Ben');
});

test('a channel has one arena at a time, also when two are booked at once', async () => {
  const world = await arenaWorld();
  const { ann, ben, sandbox } = world;
  const answers = await Promise.all(
    [ann, ben].map((host) => host.run('arena', { minutes: 1, 'starts-in': 0 })),
  );
  expect(answers.filter((one) => one.private).map(({ text }) => text)).toEqual([
    expect.stringContaining('already has an arena'),
  ]);
  expect((await ben.run('arena', {}, sandbox.addPlace())).buttons).toContain('Join');

  await world.wait(TO_THE_END);
  expect((await ben.run('arena')).buttons).toContain('Join');
});

test('it needs a server, and Manage Server for more than an hour ahead', async () => {
  const { ann, sandbox } = await arenaWorld();
  expect((await ann.run('arena', {}, sandbox.addPlace({ kind: 'group-dm' }))).text).toContain('server');
  expect((await ann.run('arena', { 'starts-in': 61 })).text).toContain('needs Manage Server');
  expect((await ann.run('arena', { 'starts-in': 60 })).buttons).toContain('Join');
});

test('a booking for next week takes sign-ups all week, and pings them at the start', async () => {
  const world = await arenaWorld();
  const board = await world.mod.run('arena', { 'starts-in': WEEK / MINUTE });
  expect((await world.ann.press(board, 'Join')).text).toContain('you are pinged');
  await world.wait(3 * DAY);
  await restart(world);
  await world.ben.press(board, 'Join');
  expect(board.text).toMatch(/Players: 2\*\*\n.*Ann, Ben/);

  await world.wait(4 * DAY);
  const start = world.latest();
  expect(start.pinged.toSorted()).toEqual([world.ann.id, world.ben.id]);
  await world.wait(PAIRING);
  const ann = await join(world.ann, start);
  await world.wait(PAIRING);
  expect(opponentOf(ann)).toBeUndefined();
  await join(world.ben, start);
  await world.wait(PAIRING);
  expect(opponentOf(ann)).toBe('Ben');
  expect(publicMessages(world)).toHaveLength(3);
  expect(world.latest().text).toContain('Players: 2');
  expect(world.logs).toEqual([]);
});

test('500 can sign up and are all pinged, and the 501st is refused until a place is free', async () => {
  const world = await arenaWorld({ sandbox: { answerWithinMs: 30 * SECOND } });
  const { sandbox, ann, mod } = world;
  const board = await mod.run('arena', { 'starts-in': 60 });
  const players = crowd(world, 500);
  for (let from = 0; from < players.length; from += 50) {
    await Promise.all(
      players.slice(from, from + 50).map(({ user }) => sandbox.press(user, board.snapshot, 'Join').answer),
    );
  }
  await world.wait(MINUTE);

  expect((await ann.press(board, 'Join')).text).toContain('limit of 500 players');
  expect((await players[0].press(board, 'Join')).text).toContain('You are signed up');
  await ban(world, players[0]);
  expect((await ann.press(board, 'Join')).text).toContain('You are signed up');

  await world.wait(HOUR);
  const pinged = publicMessages(world).flatMap((message) => message.pinged);
  expect(pinged.toSorted()).toEqual([ann, ...players.slice(1)].map(({ id }) => id).toSorted());
});

test('the host cancels after a confirmation, every board says so, and the match does not count', async () => {
  const { world, board, ann, ben } = await annMeetsBen();
  await ann.play('Paper');
  const open = ben.board.snapshot;
  expect(await ann.press(board, 'Cancel arena')).toMatchObject({ private: true, buttons: [] });
  const question = await world.mod.press(board, 'Cancel arena');
  expect(board.buttons).toContain('Join');

  await world.mod.press(question, 'Confirm');
  expect(board).toMatchObject({ buttons: [], text: expect.stringContaining('Mod cancelled the arena') });
  for (const player of [ann, ben]) expect(player.board.text).toBe('The arena was cancelled.');
  await ben.press(open, 'Rock');
  await world.wait(TO_THE_END);
  expect(world.events).toEqual([]);
  expect(world.latest().text).toContain('cancelled the arena');
  expect((await ann.run('arena')).buttons).toContain('Join');
});

test.each(['ann', 'mod'])("%s can cancel Ann's booking, and only that is pinged", async (who) => {
  const world = await arenaWorld();
  const board = await world.ann.run('arena', { 'starts-in': 60 });
  await world.ben.press(board, 'Join');
  await world.wait(30 * MINUTE);
  await world[who].press(await world[who].press(board, 'Cancel arena'), 'Confirm');

  // The board's own token has expired, so it is the press of Cancel arena that lets it show this.
  expect(board.text).toContain('cancelled the arena');
  await world.wait(HOUR);
  expect(world.ben.pings()).toEqual([expect.stringContaining('cancelled the arena')]);
  expect(eventsOf(world, 'champion')).toEqual([]);
});
