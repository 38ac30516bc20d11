import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/base/time.js';
import { startDuel, startWorld } from '../../support/world.js';

test('a whole duel can be played from private replies, and the public board follows', async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben, { points: 2 });
  const anns = await ann.run('throw', { move: '  PAPEr ' });
  expect(anns).toMatchObject({ private: true, text: expect.stringContaining('You chose paper.') });
  expect(board.text).not.toMatch(/chose|📄/);

  const bens = await ben.run('throw', { move: 'ro ck' });
  expect([board.score, anns.score]).toEqual(['(1-0)', '(1-0)']);
  await ann.press(anns, 'Scissors');
  await ben.press(bens, 'Paper');
  expect([board.score, anns.score, bens.score]).toEqual(['(2-0)', '(2-0)', '(2-0)']);
});

test('an unknown word lists the moves and costs nothing', async () => {
  const { ann } = await startWorld();
  expect((await ann.run('throw', { move: 'rock' })).text).toContain('no match in this channel');
  const board = await ann.run('start', { points: 1 });
  for (const move of ['scisor', 'spock', '@everyone {{start}}']) {
    expect((await ann.run('throw', { move })).text).toMatch(
      /moves are: 🪨 Rock, 📄 Paper, and ✂️ Scissors\.$/,
    );
  }
  await ann.run('throw', { move: '📄 Paper' });
  expect(board.text).toContain('The computer chose rock, so you win!');
});

test("autocomplete offers the moves of the user's match", async () => {
  const { ann, sandbox, channel } = await startWorld();
  const suggest = async (move) => {
    const { choices } = await sandbox.autocomplete(ann.user, channel, 'rps throw', 'move', { move }).answer;
    return choices.map(({ value }) => value);
  };
  expect(await suggest('S')).toEqual(['scissors', 'spock']);
  await ann.run('start', { points: 1 });
  expect(await suggest('')).toEqual(['rock', 'paper', 'scissors']);
});

test('a typed move that is older than the round does not count in it', async () => {
  const { ann, sandbox, channel, answerTo, skip } = await startWorld();
  const board = await ann.run('start', { points: 3 });
  const late = sandbox.command(ann.user, channel, 'rps throw', { move: 'scissors' }, { hold: true });
  skip(SECOND);
  await ann.press(board, 'Paper');
  late.deliver();
  expect((await answerTo(late)).text).toContain('did not count');
  expect(board.text).toContain('Round 2');
});

test.each([-10 * MINUTE, 10 * MINUTE])(
  "typed moves count when the host's clock is off by %i ms",
  async (error) => {
    const world = await startWorld({ clockError: error });
    const board = await world.ann.run('start', { points: 2 });
    for (const move of ['paper', 'scissors']) {
      world.skip(2 * SECOND);
      await world.ann.run('throw', { move });
    }
    expect(board.score).toBe('(2-0)');
  },
);

test('typed commands mean the duel first', async () => {
  const { ann, ben } = await startWorld();
  const solo = await ann.run('start', { points: 1 });
  const duel = await startDuel(ann, ben);
  await ann.run('throw', { move: 'paper' });
  expect(duel.text).toContain(`Waiting for ${ben.mention}\n`);
  await ann.run('forfeit');
  expect([duel.buttons[0], solo.buttons[0]]).toEqual(['Rematch', 'Rock']);
});

test('a reposted board takes over, and the old one links to it', async () => {
  const { ann, ben, channel } = await startWorld();
  const old = await startDuel(ann, ben);
  const board = await ben.run('board');
  expect(board).toMatchObject({ private: false, pinged: [] });
  expect(old).toMatchObject({ buttons: [], text: expect.stringContaining(`/${channel.id}/${board.id}`) });
  await ann.run('throw', { move: 'rock' });
  expect(board.text).toContain(`Waiting for ${ben.mention}\n`);
});

test('an old post that could not be retired can still be pressed, and the board follows', async () => {
  const { ann, wait, sandbox } = await startWorld();
  const old = await ann.run('start', { points: 3 });
  await wait(20 * MINUTE);
  const board = await ann.run('board');
  await ann.press(old, 'Paper');
  expect([old.score, board.score]).toEqual(['(1-0)', '(1-0)']);
  expect(sandbox.requests.filter(({ status }) => status >= 400)).toEqual([]);
});
