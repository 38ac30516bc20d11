import { expect, test } from 'vitest';
import { easyMove } from '../../src/computer/easy.js';
import { scriptedMove } from '../../src/computer/scripted.js';
import { createMatch, playRound } from '../../src/rules/match.js';
import { movesOf } from '../../src/rules/variants.js';
import { seeded } from './seeded.js';

function draw(habit, match, times = 100) {
  const random = seeded(1);
  return Array.from({ length: times }, () => easyMove(habit, match, random));
}

test.each([
  ['copy', 'classic', 'paper', 'rock', ['paper']],
  ['cycle', 'classic', 'rock', 'scissors', ['rock']],
  ['cycle', 'rpsls', 'rock', 'scissors', ['lizard']],
  ['win-stay', 'classic', 'rock', 'paper', ['paper']],
  ['win-stay', 'classic', 'scissors', 'paper', ['rock', 'scissors']],
  ['win-stay', 'classic', 'paper', 'paper', ['rock', 'scissors']],
  ['beat-last', 'classic', 'rock', 'rock', ['paper']],
  ['beat-last', 'rpsls', 'rock', 'rock', ['paper', 'spock']],
])('%s in %s, after the player threw %s against %s, plays %j', (habit, variant, player, computer, moves) => {
  const match = playRound(createMatch(5, variant), player, computer);

  expect(new Set(draw(habit, match))).toEqual(new Set(moves));
});

test.each(['copy', 'cycle', 'win-stay', 'beat-last'])('%s opens with any move', (habit) => {
  expect(new Set(draw(habit, createMatch(5, 'rpsls')))).toEqual(new Set(movesOf('rpsls')));
});

test('favourite plays rock nearly three times in four', () => {
  const rocks = draw('favourite', createMatch(5), 2000).filter((move) => move === 'rock');

  expect(rocks.length / 2000).toBeCloseTo(0.73, 1);
});

test('a script repeats, and cannot be empty', () => {
  const moves = [0, 1, 2].map((rounds) => scriptedMove(['spock', 'rock'], rounds));

  expect(moves).toEqual(['spock', 'rock', 'spock']);
  expect(() => scriptedMove([], 0)).toThrow('at least one move');
});
