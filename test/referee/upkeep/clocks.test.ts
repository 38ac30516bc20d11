import { expect, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { startDuel, startWorld, winRound } from '../../support/world.js';

const TURN = 300 * SECOND;
const NOTHING = ['0 wins, 0 losses', '0 wins, 0 losses'];

test.each([
  { when: 'the challenge is unanswered', steps: 0, says: 'lapsed', records: NOTHING },
  { when: 'no round has been played', steps: 1, annMoves: true, says: 'no result', records: NOTHING },
  {
    when: 'only Ann has moved at 1-0',
    steps: 2,
    annMoves: true,
    says: 'ran out of time',
    records: ['1 win, 0 losses', '0 wins, 1 loss'],
  },
  { when: 'nobody has moved at 1-0', steps: 2, says: 'no result', records: NOTHING },
])('time runs out when $when', async ({ steps, annMoves, says, records }) => {
  const { ann, ben, wait } = await startWorld();
  const board = await ann.run('challenge', { opponent: ben.user });
  if (steps > 0) await ben.press(board, 'Accept');
  if (steps > 1) await winRound(board, ann, ben);
  if (annMoves) await ann.press(board, 'Rock');

  await wait(TURN - 10 * SECOND);
  expect(board.text).not.toContain(says);
  await wait(10 * SECOND);
  await wait(TURN);
  expect(board.text).toContain(says);
  expect([await ann.record(), await ben.record()]).toEqual(records);
  for (const player of [ann, ben]) expect((await player.run('open')).private).toBe(false);
});

test('a move that races the deadline settles the match once', async () => {
  const { ann, ben, wait } = await startWorld();
  const board = await startDuel(ann, ben, { points: 2 });
  await winRound(board, ann, ben);
  await ann.press(board, 'Rock');
  await Promise.all([ben.press(board, 'Paper'), wait(TURN)]);
  expect(board.text).toContain(`${ben.mention} ran out of time.`);
  expect(await ben.record()).toBe('0 wins, 1 loss');
});

test('with a third of the turn left, whoever has yet to move is pinged once, with a link', async () => {
  const { ann, ben, wait, channel } = await startWorld();
  const board = await ann.run('open');
  await ben.press(board, 'Accept');
  await ann.press(board, 'Rock');
  await wait(190 * SECOND);
  expect(ben.pings()).toEqual([]);
  await wait(10 * SECOND);
  await wait(50 * SECOND);
  expect(ben.pings()).toEqual([expect.stringContaining(`/${channel.guildId}/${channel.id}/${board.id}`)]);
  expect(ann.pings()).toEqual([]);
});

test('a duel played by typing is still reminded, and timed out, after its board’s token has died', async () => {
  const { ann, ben, wait, logs } = await startWorld({ turnSeconds: 840 });
  const board = await startDuel(ann, ben);
  await wait(9 * MINUTE);
  await ann.run('throw', { move: 'paper' });
  await ben.run('throw', { move: 'rock' });
  await wait(8 * MINUTE);
  await ann.run('throw', { move: 'paper' });
  await wait(2 * MINUTE);
  expect(ben.pings().at(-1)).toContain(`it is your move`);

  await wait(5 * MINUTE);
  expect(await ben.record()).toBe('0 wins, 1 loss');
  expect(board.buttons).toContain('Rock');
  await ben.press(board, 'Rock');
  expect(board.text).toContain('ran out of time');
  expect(logs).toEqual([]);
});

test('a reminder never follows up the command that holds a secret move', async () => {
  const { ann, ben, wait, latest } = await startWorld();
  await startDuel(ann, ben);
  await ann.run('throw', { move: 'rock' });
  await wait(200 * SECOND);
  expect(latest().pinged).toEqual([ben.id]);
  expect(latest().snapshot.origin.command).toBeUndefined();
});

test('the bot wakes for a deadline by itself', async () => {
  const { ann } = await startWorld({ turnSeconds: 1 });
  const board = await ann.run('open');
  await vi.waitFor(() => expect(board.text).toContain('lapsed'), { timeout: 20_000 });
});
