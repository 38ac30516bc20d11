import { expect, test } from 'vitest';
import { HOUR, SECOND } from '../../src/base/time.js';
import { beat, startWorld, winRound } from '../support/world.js';
import { crowd, startTournament } from './setup.js';

const TURN = 60 * SECOND;

test('the lobby lets the right people do the right things', async () => {
  const { ann, ben, cat, mod, latest } = await startWorld();
  const lobby = await ann.run('tournament');
  expect(lobby.buttons).toEqual(['Join', 'Leave', 'Start', 'Cancel tournament']);
  expect(lobby.text).toMatch(/First to 3 points · 60 seconds a move[\s\S]*Deadline to start · ⏱️ <t:\d+:R>/);
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  expect((await ben.press(lobby, 'Join')).text).toContain('already in');
  expect((await ben.run('open')).buttons).toEqual(['Resume', 'Leave']);
  for (const label of ['Start', 'Cancel tournament'])
    expect((await ben.press(lobby, label)).text).toContain('Only the host');

  await ann.press(lobby, 'Leave');
  expect((await ann.press(lobby, 'Start')).text).toContain('at least 3');
  await mod.press(lobby, 'Join');
  const stale = lobby.snapshot;
  await ann.press(lobby, 'Start');
  const board = latest();
  expect((await ann.press(stale, 'Join')).text).toContain('Semi-finals');
  expect(board.text).not.toContain('Ann');

  expect((await ann.press(board, 'Cancel tournament')).text).toContain('Manage Server');
  await mod.press(await mod.press(board, 'Cancel tournament'), 'Confirm');
  expect(board).toMatchObject({ buttons: [], text: expect.stringContaining('cancelled') });
  for (const player of [ben, cat, mod]) expect((await player.run('open')).private).toBe(false);
});

test('a lobby closes after an hour, and frees its players', async () => {
  const { ann, wait } = await startWorld();
  const lobby = await ann.run('tournament');
  await wait(HOUR);
  expect((await ann.run('open')).private).toBe(false);
  await ann.press(lobby, 'Start');
  expect(lobby.text).toContain('The lobby closed');
});

test('three play to a title: seeded by rating, with a new post and pings for each stage', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  await beat(cat, ann);
  const semis = await startTournament(world, [ann, ben, cat]);
  expect(semis.pinged.toSorted()).toEqual([ann.id, ben.id, cat.id]);
  expect(semis.text).toContain('Through without playing: Cat');
  expect((await cat.press(semis, 'Rock')).text).toContain('You are through');
  expect((await mod.press(semis, 'Rock')).text).toContain('not playing');

  await winRound(semis, ann, ben);
  const final = world.latest();
  expect(final.pinged.toSorted()).toEqual([ann.id, cat.id]);
  expect(semis.text).toContain(final.id);
  expect((await ben.run('start', { points: 1 })).private).toBe(false);

  await world.stopBot().then(world.startBot);
  const fetched = await cat.run('board');
  await ann.run('throw', { move: 'paper' });
  await cat.press(fetched, 'Rock');
  expect(fetched).toMatchObject({
    buttons: [],
    text: expect.stringContaining(`${ann.mention} wins the tournament`),
  });
  expect((await ann.run('score')).text).toMatch(/2 wins, 1 loss[\s\S]*1 title/);
  expect((await ben.run('leaderboard')).text).toContain('champions: Ann');
});

test("a press counts if its board showed the presser's round, however far other matches have moved", async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth], { points: 3 });
  const old = board.snapshot;
  await winRound(board, second, third);
  await winRound(board, second, third);

  await first.press(old, 'Paper');
  await Promise.all([fourth.press(old, 'Rock'), fourth.press(old, 'Rock')]);
  await second.press(old, 'Rock');
  expect(board.text).toContain('⏳ Player 0 **(1-0)** Player 3 ⏳');
  expect(board.text).toContain('⏳ Player 1 **(2-0)** Player 2 ⏳');
});

test('an idle player is out, the better seed of two goes on, and neither is recorded or earns a title', async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth]);
  await fourth.press(board, 'Rock');
  await world.wait((TURN * 2) / 3);
  expect(world.latest().pinged.toSorted()).toEqual([first.id, second.id, third.id]);
  await world.wait(TURN / 3);
  const final = world.latest();
  expect(second.pings().at(-1)).toMatch(new RegExp(`${second.mention} and ${fourth.mention}\nOut: `));

  await world.wait(TURN);
  expect(final.text).toContain(`${second.mention} wins the tournament!\n-# A title takes`);
  expect((await second.run('score')).text).toMatch(/^## 0 wins, 0 losses(?![\s\S]*title)/);
});

test('after ten ties in a row the leader goes on, unrecorded', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = await startTournament(world, [ann, ben, cat], { points: 2 });
  await winRound(board, cat, ben);
  for (let tie = 0; tie < 10; tie++) for (const player of [ben, cat]) await player.press(board, 'Rock');
  expect(world.latest().pinged.toSorted()).toEqual([ann.id, cat.id]);
  expect(await cat.record()).toBe('0 wins, 0 losses');
});

test('a player who leaves while waiting gives a walkover', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = await startTournament(world, [ann, ben, cat]);
  await ann.run('forfeit');
  expect((await ann.run('open')).private).toBe(false);
  expect(board.text).not.toContain('Through without playing');
  await winRound(board, cat, ben);
  expect(board.text).toContain(`${cat.mention} wins the tournament`);
});

test('32 players pressing at once are all answered, and every move counts once', async () => {
  const world = await startWorld();
  const [extra, ...everyone] = crowd(world, 33);
  const lobby = await everyone[0].run('tournament', { points: 1, variant: 'rpsls' });
  await Promise.all(everyone.slice(1).map((player) => player.press(lobby, 'Join')));
  expect((await extra.press(lobby, 'Join')).text).toContain('limit of 32');
  await everyone[0].press(lobby, 'Start');

  let board = world.latest();
  for (let left = 32; left > 1; left /= 2) {
    board = world.latest();
    expect(board.pinged).toHaveLength(left);
    const { snapshot } = board;
    const pressing = everyone.slice(0, left);
    await Promise.all(
      pressing.map((player, seed) => player.press(snapshot, seed < left / 2 ? 'Spock' : 'Rock')),
    );
  }
  expect(board.text).toContain(`${everyone[0].mention} wins the tournament`);
  expect(board.text.match(/\(1-0\)/g)).toHaveLength(31);
  expect(await everyone[0].record()).toBe('5 wins, 0 losses');
  expect(world.logs).toEqual([]);
});
