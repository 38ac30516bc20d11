// Nobody escapes a loss or takes away a win, and nobody is caught out by a typed command or a lost ping.
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { games } from '../../src/referee/documents/game.js';
import { ban, beat, startWorld } from '../support/world.js';
import { arenaWorld, eventsOf, PAIRING, startArena, TURN, takeRound } from './arena-setup.js';

const forget = async (person) => person.press(await person.run('forget'), 'Confirm');

test('a throw typed just after a live duel does not accept a slow invitation', async () => {
  const { ann, ben, cat, skip } = await startWorld();
  const slow = await cat.run('challenge', { opponent: ben.user, pace: 'slow', points: 1 });
  await cat.press(slow, 'Paper');
  await beat(ann, ben);
  skip(2 * SECOND);
  await ben.run('throw', { move: 'rock' });
  expect(slow.text).not.toContain('wins');
});

test('forgetting gives no second throw in a group', async () => {
  const { ann, ben, cat, wait } = await startWorld();
  const board = (await ann.run('group', { stake: 'buys lunch' })).followed;
  await ann.press(board, 'Paper');
  await cat.press(board, 'Paper');
  for (let i = 0; i < 3; i++) {
    await ben.press(board, 'Scissors');
    await forget(ben);
  }
  await ben.press(board, 'Rock');
  const before = board.text;
  await wait(MINUTE);
  expect(before, board.text).toContain('Thrown (3)');
});

test('dismissing is no way out when an expired second board is stored', async () => {
  const world = await arenaWorld();
  const board = await world.mod.run('arena', { 'starts-in': 0, minutes: 60, points: 2 });
  const bens = await world.ben.press(board, 'Join');
  await world.ben.press(board, 'My board');
  await world.ben.press(bens, 'Pause');
  await world.wait(16 * MINUTE);
  await world.ben.press(bens, 'Resume');
  const anns = await world.ann.press(board, 'Join');
  for (let i = 0; i < 3; i++) await world.wait(PAIRING);
  await world.ben.press(bens, 'Rock');
  world.sandbox.deleteMessage(bens.snapshot);
  await world.ann.press(anns, 'Paper');
  await world.ann.press(anns, 'Paper');
  for (let i = 0; i < 3; i++) await world.wait(TURN);
  expect(eventsOf(world, 'result'), anns.text).toMatchObject([{ winnerId: world.ann.id }]);
});

test('a loser who forgets as the arena ends does not take the title', async () => {
  const world = await arenaWorld();
  const {
    board,
    players: [ann, ben, cat, dan],
  } = await startArena(world, [world.ann, world.ben, world.cat, world.dan]);
  await takeRound(ann, ben);
  await takeRound(cat, dan);
  for (const p of [ann, ben, cat, dan]) await p.play('Pause');
  const { endsAt } = await world.store.get(games, board.snapshot.origin.id);
  await world.wait(endsAt - world.now() - 10 * SECOND);
  const question = await ben.run('forget');
  await world.wait(endsAt - world.now() + 5);
  await ben.press(question, 'Confirm');
  await world.wait(5 * SECOND);
  expect(eventsOf(world, 'champion'), board.text).toMatchObject([{ winnerId: ann.id }]);
});

test('forgetting does not lift the limit of three arenas', async () => {
  const { ann, sandbox } = await arenaWorld();
  const book = () => ann.run('arena', { minutes: 120, 'starts-in': 60 }, sandbox.addPlace());
  for (let i = 0; i < 3; i++) await book();
  await forget(ann);
  expect((await book()).text).toContain('already host three');
});

test('a postponed ping that will have no route says so', async () => {
  const { ann, ben, sandbox, wait } = await startWorld();
  const place = sandbox.addPlace({ botPermissions: 0n });
  const board = await ann.run('challenge', { opponent: ben.user, pace: 'slow', points: 3 }, place);
  await ben.press(board, 'Rock');
  await ann.press(board, 'Paper');
  await wait(10 * MINUTE);
  await wait(6 * MINUTE);
  const pings = ben.pings().length;
  const answer = await ann.run('throw', { move: 'rock' }, place);
  await wait(HOUR);
  expect(ben.pings().length > pings || /ping/i.test(answer.text), answer.text).toBe(true);
});

test('a loser who forgets does not silence the winner’s result ping', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user, pace: 'slow', points: 1, stake: 'sings' });
  await ann.press(board, 'Paper');
  await wait(3 * MINUTE);
  await ben.press(board, 'Rock');
  await forget(ben);
  await wait(11 * MINUTE);
  expect(ann.pings()).toHaveLength(1);
});

test('banning a host leaves the stake', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = (await ann.run('group', { stake: 'buys lunch' })).followed;
  await ben.press(board, 'Rock');
  await cat.press(board, 'Paper');
  await ban(world, ann);
  await ben.press(board, 'Reveal');
  const again = await cat.press(board, 'Rematch');
  expect(`${board.text}\n----\n${again.text}`).not.toContain('…');
});

test('a throw typed just after a live duel does not join a group', async () => {
  const { ann, ben, cat, skip } = await startWorld();
  const group = await cat.run('group', { find: 'loser' });
  await beat(ann, ben);
  skip(2 * SECOND);
  await ben.run('throw', { move: 'rock' });
  expect(group.text).toContain('Thrown (0)');
});
