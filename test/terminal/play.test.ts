import { expect, test } from 'vitest';
import { computerFor } from '../../src/terminal/computer.js';
import { playMatch } from '../../src/terminal/play.js';
import { transcript } from './transcript.js';

const PROMPT = 'Rock, paper, or scissors? ';

function play(lines, { variant = 'classic', ...flags } = {}) {
  const computer = computerFor({ difficulty: 'random', testing: true, ...flags }, variant, Math.random);
  return transcript(lines, (terminal) => playMatch(terminal, computer, variant));
}

test.each([
  {
    points: '5',
    player: 'rock paper scissors paper rock rock scissors',
    computer: 'scissors,paper,rock,rock,scissors,scissors,paper',
    shown: '1-0 1-0 1-1 2-1 3-1 4-1 5-1',
    end: 'Congratulations! You won!\n',
  },
  {
    points: '3',
    player: 'rock paper scissors',
    computer: 'paper,scissors,rock',
    shown: '0-1 0-2 0-3',
    end: 'Sorry, you lost. Better luck next time!\n',
  },
  {
    points: '3',
    player: 'PAPEr scisor scissors SCISSORS',
    computer: 'rock,scissors,scissors',
    shown: '1-0 Please 1-0 1-0',
    end: PROMPT,
  },
])('the reference match $shown', async ({ points, player, computer, shown, end }) => {
  const text = await play([points, ...player.split(' ')], { computerMoves: computer });

  expect(text.match(/\d-\d|Please/g).join(' ')).toBe(shown);
  expect(text.slice(-end.length)).toBe(end);
});

test.each(['', 'scisor', 'Spock', 'rock paper', 'constructor'])('%j is not a round', async (entry) => {
  expect(await play(['1', entry, 'paper'])).toBe(`Points to win: <1>
${PROMPT}<${entry}>
Please choose 'rock', 'paper', or 'scissors'!
${PROMPT}<paper>
The computer chose rock, so you win! (1-0)
Congratulations! You won!
`);
});

test.each(['', '0', '101', '-1', '2.5', '1e1', '0x2', 'three', '3 4'])(
  '%j points are asked for again',
  async (entry) => {
    expect(await play([entry, '100'])).toBe(
      `Points to win: <${entry}>\nPlease enter a whole number from 1 to 100!\nPoints to win: <100>\n${PROMPT}`,
    );
  },
);

test('rpsls lists five moves', async () => {
  const prompt = 'Rock, paper, scissors, lizard, or Spock? ';

  expect(
    await play(['1', 'well', 'lizard'], { variant: 'rpsls', computerMoves: 'Spock' }),
  ).toBe(`Points to win: <1>
${prompt}<well>
Please choose 'rock', 'paper', 'scissors', 'lizard', or 'Spock'!
${prompt}<lizard>
The computer chose Spock, so you win! (1-0)
Congratulations! You won!
`);
});

test.each([
  [{ variant: 'rpsls', difficulty: 'hard' }, 'rock paper scissors lizard Spock rock'],
  [{ computerMoves: ' Paper , rock' }, 'paper rock paper rock paper rock'],
  [{ computerMoves: 'paper rock' }, 'paper rock paper rock paper rock'],
])('with %j the computer plays %s', async (flags, moves) => {
  const text = await play(['100', ...Array(6).fill('rock')], flags);

  expect(text.match(/(?<=chose )\w+/g).join(' ')).toBe(moves);
});

test('hard beats a player who only knows rock', async () => {
  const text = await play(['30', ...Array(200).fill('rock')], { difficulty: 'hard', testing: false });

  expect(text).toMatch(/\(1?\d-30\)\nSorry, you lost/);
});
