import { expect, test } from 'vitest';
import { MINUTE } from '../../src/base/time.js';
import { startDuel, startWorld, winRound } from '../support/world.js';
import { crowd, restart, startTournament } from './setup.js';

const lastLine = (board) => board.text.split('\n').at(-1);

test.each(['without', 'with'])(
  "the first mover's private board follows the match %s a restart, so that one press plays a round",
  async (interruption) => {
    const world = await startWorld();
    const { ann, ben } = world;
    const board = await startDuel(ann, ben, { points: 2 });
    const copy = await ann.run('throw', { move: 'paper' });
    expect([copy.private, lastLine(copy)]).toEqual([true, '📄 You chose paper.']);
    if (interruption === 'with') await restart(world);

    await ben.press(board, 'Rock');
    expect([copy.score, lastLine(copy)]).toEqual(['(1-0)', '👇 Pick a move.']);
    await ann.press(copy, 'Scissors');
    expect(board.text).toContain(`Waiting for ${ben.mention}\n`);

    await ben.press(board, 'Paper');
    expect(copy).toMatchObject({ text: board.text, score: '(2-0)', buttons: ['Rematch'] });
  },
);

test("each private board shows its own reader's move, wherever it was made, and never the other's", async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben);
  const anns = await ann.run('throw', { move: 'rock' });
  const bens = await ben.run('throw', { move: 'rock' });

  await ann.press(board, 'Scissors');

  expect(lastLine(anns)).toBe('✂️ You chose scissors.');
  expect(bens.text).toBe(`${board.text}\n👇 Pick a move.`);
});

test('only the newest private board is edited, and a press on an older one does not count', async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben);
  const older = await ann.run('throw', { move: 'paper' });
  await ben.press(board, 'Rock');
  const newer = await ann.run('throw', { move: 'paper' });
  await ben.press(board, 'Rock');
  expect([older.score, newer.score]).toEqual(['(1-0)', '(2-0)']);

  await ann.press(older, 'Rock');

  expect([older.score, lastLine(older)]).toEqual(['(2-0)', '⌛ Too late: it did not count.']);
  expect(board.text).toContain(`Waiting for ${ann.mention} and ${ben.mention}`);
});

test('a private board shows a time-out', async () => {
  const { ann, ben, wait } = await startWorld();
  await startDuel(ann, ben);
  const copy = await ann.run('throw', { move: 'paper' });
  await wait(5 * MINUTE);
  expect(copy).toMatchObject({ buttons: ['Rematch'], text: expect.stringContaining('ran out of time') });
});

test.each(['expired', 'been dismissed'])('a private board that has %s costs no more calls', async (fate) => {
  const { ann, ben, sandbox, skip, logs } = await startWorld({ turnSeconds: 840 });
  const board = await startDuel(ann, ben, { points: 5 });
  const copy = await ann.run('throw', { move: 'paper' });
  if (fate === 'been dismissed') sandbox.deleteMessage(copy.snapshot);
  else skip(8 * MINUTE);
  await ben.press(board, 'Rock');
  if (fate === 'expired') skip(8 * MINUTE);

  const before = sandbox.requests.length;
  await winRound(board, ann, ben);

  expect(sandbox.requests.slice(before).map(({ kind }) => kind)).toEqual(['callback', 'callback']);
  expect([board.score, logs]).toEqual(['(2-0)', []]);
});

test('private brackets tell each reader where they stand, from stage to stage', async () => {
  const world = await startWorld();
  const [first, second, third, fourth] = crowd(world, 4);
  const board = await startTournament(world, [first, second, third, fourth]);
  const winners = await first.run('throw', { move: 'paper' });
  const losers = await fourth.run('throw', { move: 'rock' });
  const onlookers = await world.mod.run('board');
  expect([winners, losers, onlookers].map(lastLine)).toEqual([
    '✅ You are through.',
    '❌ You are out.',
    '👀 You are watching.',
  ]);
  expect((await fourth.press(board, 'Rock')).text).toBe('You are out of this tournament.');

  await winRound(board, second, third);
  expect(lastLine(winners)).toBe('👇 Pick a move.');
  await first.press(winners, 'Paper');
  await second.press(world.latest(), 'Rock');
  for (const copy of [winners, losers]) expect(copy.text).toContain(`${first.mention} wins the tournament`);
});

test('a press on an older private board keeps the newest following the game too', async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben, { points: 5 });
  const older = await ann.run('throw', { move: 'paper' });
  await ben.press(board, 'Rock');
  const newer = await ann.run('throw', { move: 'paper' });
  await ben.press(board, 'Rock');
  await ann.press(older, 'Rock');
  await ann.press(older, 'Paper');
  await ben.press(board, 'Rock');
  expect([older.score, newer.score]).toEqual(['(3-0)', '(3-0)']);
});

test("a challenger's private board speaks to the challenger, and offers only Withdraw", async () => {
  const { ann, ben } = await startWorld();
  await ann.run('challenge', { opponent: ben.user, pace: 'slow' });
  expect(await ann.run('throw', { move: 'rock' })).toMatchObject({
    text: expect.stringContaining(`You are challenging ${ben.mention}`),
    buttons: ['Rock', 'Paper', 'Scissors', 'Withdraw'],
  });
});
