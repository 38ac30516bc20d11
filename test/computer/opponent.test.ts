import { expect, test } from 'vitest';
import { habitPlayer, playHard } from '../../bench/computer/players.js';
import { HABITS } from '../../src/computer/easy.js';
import * as api from '../../src/computer/index.js';
import { createComputer } from '../../src/computer/opponent.js';
import { movesOf, VARIANT_NAMES } from '../../src/rules/variants.js';
import { seeded } from './seeded.js';

const { createOpponent } = api;

test('the public surface is one function, whose opponent has two methods', () => {
  expect(Object.keys(api)).toEqual(['createOpponent']);
  expect(Object.keys(createOpponent('easy'))).toEqual(['choose', 'learn']);
});

test.each([
  [() => createOpponent('brutal'), "The difficulty must be one of random, easy, hard, not 'brutal'."],
  [() => createOpponent(), 'The difficulty must be one of random, easy, hard, not undefined.'],
  [
    () => createOpponent('hard', 'chess'),
    `The variant must be one of ${VARIANT_NAMES.join(', ')}, not 'chess'.`,
  ],
  [
    () => createOpponent('hard').learn('spock', 'rock'),
    "The player's move must be one of rock, paper, scissors, not 'spock'.",
  ],
  [
    () => createOpponent('random').learn('rock'),
    "The computer's move must be one of rock, paper, scissors, not undefined.",
  ],
])('a bad argument is named (%#)', (call, message) => {
  expect(call).toThrow(new RangeError(message));
});

test('random plays every move about equally', () => {
  const computer = createComputer('random', 'rpsls', seeded(1));
  const moves = Array.from({ length: 2000 }, computer.choose);

  for (const move of movesOf('rpsls')) {
    expect(moves.filter((other) => other === move).length / 2000).toBeCloseTo(0.2, 1);
  }
});

test('easy draws among all the habits, and no other level has one', () => {
  const random = seeded(1);
  const habits = Array.from({ length: 50 }, () => createComputer('easy', 'classic', random).habit);

  expect(new Set(habits)).toEqual(new Set(HABITS));
  expect(createComputer('hard', 'classic', random).habit).toBeNull();
});

test('hard learns from rounds that it did not choose', () => {
  const opponent = createOpponent('hard');
  for (let round = 0; round < 40; round++) opponent.learn('scissors', 'paper');

  expect(opponent.choose()).toBe('rock');
});

test('hard in a process plays move for move as it does from a stored memory', () => {
  const rounds = [];
  const copier = habitPlayer('copy');
  const player = (position) => {
    rounds.push(...position.recent.slice(-1));
    return copier(position, () => 0);
  };
  playHard(player, 'rpsls', 30, seeded(1));

  const computer = createComputer('hard', 'rpsls', seeded(1));
  for (const round of rounds) {
    expect(computer.choose()).toBe(round[1]);
    computer.learn(...round);
  }
  expect(computer.tell()).toEqual({ kind: 'copy', move: null });
});
