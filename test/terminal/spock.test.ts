import { expect, test } from 'vitest';
import { computerFor } from '../../src/terminal/computer.js';
import { playThrows } from '../../src/terminal/spock.js';
import { transcript } from './transcript.js';

const MOVES = '0: Rock\n1: Paper\n2: Scissors\n3: Lizard\n4: Spock\nYour move: ';
const AGAIN = '0: Yes\n1: No\nYour answer: ';

function spock(lines, random = () => 0, flags = { computerMoves: 'spock' }) {
  const computer = computerFor({ difficulty: 'random', ...flags }, 'rpsls', random);
  return transcript(lines, (terminal) => playThrows(terminal, computer, random));
}

test('a throw in which the player chooses first', async () => {
  expect(
    await spock(['1', '1']),
  ).toBe(`Welcome to rock, paper, scissors, lizard, Spock, the game by Sam Kass and Karen Bryla!
…

The coin says that you choose first.
…
${MOVES}<1>
You chose Paper.
Please wait while the computer chooses...
…
The computer has chosen.

You played Paper, and the computer played Spock.
You win! Nicely read!
Paper disproves Spock.
…

Play again?
${AGAIN}<1>
Goodbye! Live long and prosper.
`);
});

test('when the computer chooses first, nothing shown depends on its move', async () => {
  const withRock = await spock([], () => 0.9, { computerMoves: 'rock' });

  expect(withRock).toContain(`The computer is thinking...\n…\nThe computer has chosen.\n${MOVES}`);
  expect(await spock([], () => 0.9, { computerMoves: 'lizard' })).toBe(withRock);
});

test.each([
  ['', 'nothing was entered'],
  ['55', 'enter only one character'],
  ['01', 'enter only one character'],
  ['6', 'that character is not on the menu'],
  ['👍🏽', 'that character is not on the menu'],
])('%j is an input error in both menus: %s', async (entry, error) => {
  const text = await spock([entry, '0', entry, '1']);

  expect(text).toContain(`${MOVES}<${entry}>\nInput error: ${error}.\n${MOVES}<0>`);
  expect(text).toContain(`${AGAIN}<${entry}>\nInput error: ${error}.\n${AGAIN}<1>`);
});

test('a loss shows its rule, a draw none, and the greeting comes once', async () => {
  const text = await spock(['2', '0', '4', '1']);

  expect(text).toContain('You lose. The computer hums smugly.\nSpock smashes scissors.\n…');
  expect(text).toContain("It's a draw. Great minds think alike.\n…");
  expect(text.match(/Welcome/g)).toHaveLength(1);
});

test('each announcement and each result has a bank of five lines', async () => {
  // Each throw draws three numbers: the coin, the announcement and the quip.
  const draws = [0, 0.9].flatMap((coin) => [0.1, 0.3, 0.5, 0.7, 0.9].flatMap((line) => [coin, line, line]));
  const distinct = (text, pattern) => new Set(text.match(pattern)).size;

  for (const move of ['1', '2', '4']) {
    const left = [...draws];
    const text = await spock(Array(10).fill([move, '0']).flat().with(-1, '1'), () => left.shift());

    expect(distinct(text, /^.+(?=\n…\n(0: Rock|The computer is thinking))/gm)).toBe(10);
    expect(distinct(text, /^(You win|You lose|It's a draw).*/gm)).toBe(5);
  }
});

test('easy owns up to its habit at the end', async () => {
  expect(await spock(['0', '1'], () => 0, { difficulty: 'easy' })).toMatch(/habit was to .*\nGoodbye/);
});
