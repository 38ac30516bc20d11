import { expect, test } from 'vitest';
import { createMatch, playRound, winnerOf } from '../../src/rules/match.js';
import { judge, movesOf, parseMove, VARIANT_NAMES } from '../../src/rules/variants.js';
import { pairsOf } from './pairs.js';

test.each(['classic', 'rpsls'] as const)('every pair of %s agrees with the table', (variant) => {
  for (const { first, second, outcome } of pairsOf(variant)) {
    expect(judge(variant, first, second), `${first} against ${second}`).toBe(outcome);
  }
});

test.each(VARIANT_NAMES)('in %s, exactly one of two different moves wins', (variant) => {
  for (const first of movesOf(variant)) {
    for (const second of movesOf(variant).filter((move) => move !== first)) {
      expect([judge(variant, first, second), judge(variant, second, first)].sort()).toEqual(['loss', 'win']);
    }
  }
});

test.each(VARIANT_NAMES)(
  '%s has three or five moves, which fit a row of buttons and a button id',
  (variant) => {
    expect([3, 5]).toContain(new Set(movesOf(variant)).size);
    for (const move of movesOf(variant)) expect(move).toMatch(/^[a-z]+$/);
  },
);

test('the released variants show their moves in the released order', () => {
  expect(movesOf('classic')).toEqual(['rock', 'paper', 'scissors']);
  expect(movesOf('rpsls')).toEqual(['rock', 'paper', 'scissors', 'lizard', 'spock']);
});

test('a match is first to N points, however many rounds that takes, and keeps only five', () => {
  let match = createMatch(2);
  for (let tie = 0; tie < 50; tie++) match = playRound(match, 'rock', 'rock');
  match = playRound(playRound(match, 'rock', 'paper'), 'paper', 'rock');
  expect(winnerOf(match)).toBeUndefined();

  match = playRound(match, 'scissors', 'rock');
  expect(match).toMatchObject({ score: [1, 2], rounds: 53 });
  expect(match.recent).toHaveLength(5);
  expect(winnerOf(match)).toBe(1);
  expect(() => playRound(match, 'rock', 'rock')).toThrow('over');
});

test.each([0, 101, 1.5, Number.NaN])('%d is not a target', (points) => {
  expect(() => createMatch(points)).toThrow('from 1 to 100');
});

test('a move of another variant is refused', () => {
  expect(parseMove(' SPOCK\r', 'rpsls')).toBe('spock');
  expect(parseMove('spock')).toBeUndefined();
  expect(judge('classic', 'spock', 'rock')).toBe('tie');
  expect(() => playRound(createMatch(1), 'spock', 'rock')).toThrow('not a move of classic');
});
