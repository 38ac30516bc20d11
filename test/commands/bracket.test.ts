import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/base/time.js';
import { startWorld, winRound } from '../support/world.js';
import { crowd, restart, startTournament } from './setup.js';

test('the bracket says why each loser is out, unless it was on points, also after a restart', async () => {
  const world = await startWorld();
  const players = crowd(world, 8);
  const board = await startTournament(world, players);
  await winRound(board, players[0], players[7]);
  await players[1].run('forfeit');
  await players[2].press(board, 'Rock');
  await world.wait(60 * SECOND);
  await restart(world);

  const lines = (await players[0].run('board')).text.split('\n');

  expect(lines).toEqual(
    expect.arrayContaining([
      '🏅 **Player 0** (1-0) ~~Player 7~~',
      '~~Player 1~~ (forfeited) (0-0) **Player 6** 🏅',
      '🏅 **Player 2** (0-0) ~~Player 5~~ (ran out of time)',
      '🏅 **Player 3** (0-0) ~~Player 4~~ (nobody moved)',
    ]),
  );
});

test('the bracket warns of the last three ties, and says when ten have ended a match', async () => {
  const world = await startWorld();
  const { ann, ben, cat } = world;
  const board = await startTournament(world, [ann, ben, cat]);
  const warnings = [];
  for (let tie = 0; tie < 10; tie++) {
    warnings.push(/⚠️ (.*?) ·/.exec(board.text)?.[1]);
    for (const player of [ben, cat]) await player.press(board, 'Rock');
  }

  expect(warnings).toEqual([...Array(7), '3 more ties end it', '2 more ties end it', '1 more tie ends it']);
  expect(world.latest().text).toContain('🏅 **Ben** (0-0) ~~Cat~~ (out on ten ties)');
  expect((await cat.press(world.latest(), 'Rock')).text).toBe('You are out of this tournament.');
});

test('a winner who leaves is not said to go on', async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth]);
  await winRound(board, first, fourth);
  expect(board.text).toContain('Player 0 goes on.');

  const copy = await first.run('forfeit');

  expect(board.text).toContain('~~Player 0~~ has left.');
  expect(`${board.text}${copy.text}`).not.toMatch(/goes on|through/i);
});

test('a player who leaves during a bye is said to have left', async () => {
  const world = await startWorld();
  const players = crowd(world, 3);
  const board = await startTournament(world, players);

  await players[0].run('forfeit');

  expect(board.text).toContain('~~Player 0~~ has left.');
  expect(board.text).not.toMatch(/through/i);
});

test('cancelling is confirmed in private, also across a restart, and the board says who did it', async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  const board = await startTournament(world, [ann, ben, cat]);
  const before = board.text;

  const question = await mod.press(board, 'Cancel tournament');
  expect(question).toMatchObject({ private: true, text: expect.stringContaining('for all its players?') });
  expect(question.buttons).toEqual(['Confirm', 'Go back']);
  await mod.press(question, 'Go back');
  expect(question).toMatchObject({ buttons: [], text: 'Nothing was changed.' });
  expect(board.text).toBe(before);

  const copy = await ben.run('throw', { move: 'rock' });
  const second = await mod.press(board, 'Cancel tournament');
  await restart(world);
  await mod.press(second, 'Confirm');
  for (const shown of [board, copy, second]) {
    expect(shown).toMatchObject({
      buttons: [],
      text: expect.stringContaining('Mod cancelled the tournament.'),
    });
  }
});

test('a lobby that nobody has pressed for twenty minutes shows that it was cancelled', async () => {
  const { ann, wait } = await startWorld();
  const lobby = await ann.run('tournament');
  await wait(20 * MINUTE);

  await ann.press(await ann.press(lobby, 'Cancel tournament'), 'Confirm');

  expect(lobby).toMatchObject({
    buttons: [],
    text: expect.stringContaining('Ann cancelled the tournament.'),
  });
});

test('cancelling a lobby that has closed shows so, and asks nothing', async () => {
  const { ann, wait } = await startWorld();
  const lobby = await ann.run('tournament');
  await wait(HOUR);

  const answer = await ann.press(lobby, 'Cancel tournament');

  expect(answer).toMatchObject({ id: lobby.id, buttons: [], text: expect.stringContaining('lobby closed') });
});

test("no private board offers to cancel, not even an admin's", async () => {
  const world = await startWorld();
  const { ann, ben, cat, mod } = world;
  const lobby = await ann.run('tournament');
  expect(await mod.run('board')).toMatchObject({ private: true, buttons: ['Join', 'Leave', 'Start'] });
  for (const player of [ben, cat, mod]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');
  expect((await mod.run('throw', { move: 'rock' })).buttons).toEqual(['Rock', 'Paper', 'Scissors']);
});

test("a host's confirmation from the lobby cannot cancel a tournament that has since started", async () => {
  const { ann, ben, cat, latest } = await startWorld();
  const lobby = await ann.run('tournament');
  const question = await ann.press(lobby, 'Cancel tournament');
  for (const player of [ben, cat]) await player.press(lobby, 'Join');
  await ann.press(lobby, 'Start');

  expect((await ann.press(question, 'Confirm')).text).toContain('Only a member with Manage Server');
  expect(latest().buttons).toContain('Rock');
});

test('whoever is out on time is pinged with that when the stage ends, and the result names the runner-up', async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth]);
  await winRound(board, second, third);
  await first.press(board, 'Rock');
  await world.wait(MINUTE);
  expect(fourth.pings().at(-1)).toMatch(new RegExp(`\nOut: ${fourth.mention} \\(ran out of time\\)$`));
  expect(third.pings()).toHaveLength(1);

  await second.press(world.latest(), 'Rock');
  await world.wait(MINUTE);
  expect(first.pings().at(-1)).toMatch(
    new RegExp(`\nOut: ${first.mention} \\(ran out of time\\)\nhttps\\S+$`),
  );
});

test('a cancellation says whom it pings, and reaches a player who was just out on time', async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth], { points: 2 });
  await first.press(board, 'Rock');
  await world.wait(MINUTE / 2);
  await winRound(board, second, third);
  await world.wait(MINUTE / 2);
  await world.mod.press(await world.mod.press(board, 'Cancel tournament'), 'Confirm');
  expect(fourth.pings().at(-1)).toMatch(/cancelled.*\nOut: <@\d+> \(ran out of time\)\n.*\n-# For <@.*>$/);
});
