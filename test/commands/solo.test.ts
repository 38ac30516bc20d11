import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/base/time.js';
import { memories } from '../../src/referee/documents/memory.js';
import { buttonsOf } from '../../src/sandbox/message.js';
import { startWorld } from '../support/world.js';

const sealOf = (board) => /\b[0-9a-f]{64}\b/.exec(board.text)?.[0];
const proofOf = (board) => /\b[a-z]+:[0-9a-f]{32}\b/.exec(board.text)?.[0];
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

test('a match against the computer is played on one board, at one call a press', async () => {
  const { ann, sandbox } = await startWorld();
  const before = sandbox.requests.length;
  const board = await ann.run('start', { points: 2 });
  expect(board.buttons).toEqual(['Rock', 'Paper', 'Scissors', 'Verify']);
  expect(board.text).toContain('Testing mode');

  await ann.press(board, 'Paper');
  expect(board.text).toContain('The computer chose rock, so you win! (1-0)\nPaper covers rock.');
  await ann.press(board, 'Paper');
  expect(board.text).toContain("The computer chose paper, so it's a tie. (1-0)");
  await ann.press(board, 'Paper');
  expect(board.text).toContain('The computer chose scissors, so you lose. (1-1)\nScissors cuts paper.');
  await ann.press(board, 'Paper');

  expect(board.text).toContain('Congratulations! You won!');
  expect(board.buttons).toEqual(['Rematch', 'Play on Hard']);
  expect(sandbox.requests.slice(before).map(({ kind }) => kind)).toEqual(Array(5).fill('callback'));
  expect(await ann.record()).toBe('1 win, 0 losses');
});

test('ties score nothing', async () => {
  const { ann } = await startWorld();
  const board = await ann.run('start', { points: 1 });
  for (const move of ['Rock', 'Paper', 'Scissors']) {
    await ann.press(board, move);
    expect(board.text).toContain("so it's a tie. (0-0)");
  }
  await ann.press(board, 'Paper');
  expect(board.score).toBe('(1-0)');
  expect((await ann.run('score')).text).toContain('Rounds: 1 won, 0 lost, 3 tied');
});

test.each(['classic', 'rpsls'])('a %s board has the same number of lines in every round', async (variant) => {
  const { ann } = await startWorld();
  const board = await ann.run('start', { points: 9, variant });
  const height = board.text.split('\n').length;
  for (let round = 0; round < 7; round++) {
    await ann.press(board, 'Rock');
    expect(board.text.split('\n')).toHaveLength(height);
  }
});

test('rpsls has five moves', async () => {
  const { ann } = await startWorld();
  const board = await ann.run('start', { points: 1, variant: 'rpsls' });
  expect(board.buttons).toEqual(['Rock', 'Paper', 'Scissors', 'Lizard', 'Spock', 'Verify']);
  await ann.press(board, 'Lizard');
  expect(board.text).toContain('Rock crushes lizard.');
  expect(board.text).toContain('Sorry, you lost. Better luck next time!');
});

test('a match outlives the token that started it', async () => {
  const { ann, wait, logs } = await startWorld();
  const board = await ann.run('start', { points: 10 });
  for (let minute = 1; minute <= 20; minute++) {
    await wait(MINUTE);
    await ann.press(board, 'Rock');
    expect(board.text).toContain(`Round ${minute + 1}`);
  }
  expect(logs).toEqual([]);
});

test('the only clock is seven idle days, and the next press shows that it ran out', async () => {
  const { ann, wait } = await startWorld();
  const board = await ann.run('start', { points: 3 });
  await wait(6 * DAY);
  await ann.press(board, 'Paper');
  await wait(7 * DAY - MINUTE);
  expect(await ann.record()).toBe('0 wins, 0 losses');

  await wait(MINUTE);
  expect(await ann.record()).toBe('0 wins, 1 loss');
  expect(ann.pings()).toEqual([]);
  await ann.press(board, 'Rock');
  expect(board.text).toContain('ran out of time');
});

test.each(['random', 'easy', 'hard'])(
  'at %s, each seal opens to the move played, across restarts and reposts',
  async (difficulty) => {
    const world = await startWorld({ testing: false });
    const { ann } = world;
    let board = await ann.run('start', { points: 50, difficulty });
    await ann.press(board, 'Verify');
    const nonces = new Set();
    for (const interruption of ['none', 'restart', 'stale press', 'resume']) {
      const stale = board.snapshot;
      const seal = sealOf(board);
      if (interruption === 'restart') await world.stopBot().then(world.startBot);
      if (interruption === 'resume') board = await ann.press(await ann.run('start', { points: 1 }), 'Resume');
      expect(sealOf(board)).toBe(seal);

      await ann.press(board, 'Rock');
      if (interruption === 'stale press') await ann.press(stale, 'Paper');
      const [move, nonce] = proofOf(board).split(':');
      expect(sha256(proofOf(board))).toBe(seal);
      expect(board.text).toContain(`The computer chose ${move},`);
      expect(JSON.stringify(stale.components)).not.toContain(nonce);
      nonces.add(nonce);
    }
    expect(nonces.size).toBe(4);
  },
);

test('easy names its habit only at the end, and the record is kept by level', async () => {
  const { ann } = await startWorld({ testing: false });
  const board = await ann.run('start', { points: 5, difficulty: 'easy' });
  await ann.press(board, 'Rock');
  expect(board.text).not.toContain('habit');
  await ann.run('forfeit');
  expect(board.text).toContain('The computer’s habit was');
  expect((await ann.run('score')).text).toContain('Easy: 0 wins, 1 loss');
});

test('hard learns a player across matches, and names the habit that it found', async () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const { ann } = await startWorld({ testing: false, random });
  let board = await ann.run('start', { points: 5, difficulty: 'hard' });
  for (let match = 0; match < 8; match++) {
    if (match > 0) board = await ann.press(board, 'Rematch');
    while (board.buttons.includes('Scissors')) await ann.press(board, 'Scissors');
  }
  expect(board.text).toContain('The computer has noticed that you');
  expect((await ann.run('score')).text).toMatch(/Hard: (0 wins, 8|1 win, 7) losses/);
});

test('testing mode overrides the level, and teaches hard nothing', async () => {
  const { ann, store } = await startWorld();
  const board = await ann.run('start', { points: 1, difficulty: 'hard' });
  await ann.press(board, 'Paper');
  expect(board.text).toContain('The computer chose rock');
  expect(await store.get(memories, ann.id)).toBeUndefined();
});

test('a rematch is a new message on the same terms, for the player only', async () => {
  const { ann, cat } = await startWorld();
  const board = await ann.run('start', { points: 1, variant: 'rpsls', difficulty: 'easy' });
  await ann.press(board, 'Spock');
  expect(await cat.press(board, 'Rematch')).toMatchObject({ private: true });

  const again = await ann.press(board, 'Rematch');
  expect(again.id).not.toBe(board.id);
  expect(again.text).toContain('First to 1 point · Easy');
  expect(again.buttons).toContain('Spock');
  expect(board.text).toContain('You won!');
});

test('a seal can be checked by the steps that /rps rules gives, up to the last round', async () => {
  const { ann } = await startWorld({ testing: false });
  expect((await ann.press(await ann.run('rules'), 'Fair play')).text).toMatch(
    /1\. Note the seal beside 🔒 before you move\.\n.*opened text beside 🔓 into any SHA-256 tool.*\n.*gives the seal that you noted/,
  );
  const board = await ann.run('start', { points: 2 });

  await ann.press(board, 'Verify');
  for (let round = 1; board.buttons.includes('Rock'); round++) {
    const [, noted] = new RegExp(`🔒 Seal of round ${round}: \`(.+)\``).exec(board.text);
    await ann.press(board, 'Rock');
    const [, repeated, opened] = new RegExp(`🔓 Round ${round}, seal \`(.+)\`, opened: \`(.+)\``).exec(
      board.text,
    );

    expect(sha256(opened)).toBe(noted);
    expect(repeated).toBe(noted.slice(0, 8));
    expect(board.text).toContain(`The computer chose ${opened.split(':')[0]},`);
  }
  expect(board.text).toContain('🔓');
  expect(board.text).not.toContain('🔒');
});

test('a board against the computer waits for nobody, and shows no countdown', async () => {
  const { ann } = await startWorld();
  const board = await ann.run('start', { points: 3 });
  const copy = await ann.run('throw', { move: 'paper' });
  expect(`${board.text}\n${copy.text}`).not.toMatch(/Waiting|<t:/);
});

test.each(['Rock', 'Paper', 'Scissors'])(
  'after a round of %s the board has at most 25 words, one score and no hash',
  async (move) => {
    const { ann } = await startWorld({ testing: false, random: () => 0 });
    const board = await ann.run('start', { points: 3 });
    await ann.press(board, move);
    const words = [board.text, ...board.buttons]
      .join(' ')
      .split(/\s+/)
      .filter((word) => /[\p{L}\d]/u.test(word));
    expect(words.length).toBeLessThanOrEqual(25);
    expect(board.text.match(/\(\d+-\d+\)/g)).toHaveLength(1);
    expect([sealOf(board), proofOf(board)]).toEqual([undefined, undefined]);
  },
);

test('Verify is the player’s own, and opens the seal of a round that was played before it', async () => {
  const { ann, cat } = await startWorld({ testing: false, random: () => 0 });
  const board = await ann.run('start', { points: 3 });
  await ann.press(board, 'Paper');
  expect((await cat.press(board, 'Verify')).private).toBe(true);
  await ann.press(board, 'Verify');
  expect(proofOf(board)).toMatch(/^rock:/);
  expect(board.text).toContain('To check a round');
  expect(buttonsOf(board.snapshot).at(-1)).toMatchObject({ label: 'Verify', disabled: true });
});

test.each([
  ['easy', 'Paper', ['Play on Random']],
  ['random', 'Paper', ['Play on Hard']],
  ['hard', 'Paper', []],
  ['hard', 'Scissors', ['Play on Random']],
  ['random', 'Scissors', ['Play on Easy']],
  ['easy', 'Scissors', []],
])('at %s, the match that %s ends offers %j, and a friend', async (difficulty, move, offers) => {
  const { ann } = await startWorld();
  const board = await ann.run('start', { points: 1, difficulty });
  await ann.press(board, move);
  expect(board).toMatchObject({
    buttons: ['Rematch', ...offers],
    text: expect.stringContaining('/rps challenge'),
  });
  for (const offer of offers)
    expect((await ann.press(board, offer)).text).toContain(`· ${offer.slice('Play on '.length)}`);
});
