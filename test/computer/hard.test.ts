import { describe, expect, test } from 'vitest';
import { habitPlayer, playHard, sourceReader } from '../../bench/computer/players.js';
import { emptyMemory, hardChances, hardMove, MAX_QUIRK, remember } from '../../src/computer/hard.js';
import { memorySchema } from '../../src/computer/memory-schema.js';
import { featuresAt } from '../../src/computer/model/forecast.js';
import { HISTORY_LENGTH } from '../../src/computer/model/history.js';
import { afterSimilarRounds } from '../../src/computer/model/similar-rounds.js';
import { POPULATION_WEIGHTS } from '../../src/computer/model/weights.js';
import { gainsAgainst, wheelOf } from '../../src/computer/model/wheel.js';
import { advance } from '../../src/computer/position.js';
import { TELLS } from '../../src/computer/tells.js';
import { createMatch } from '../../src/rules/match.js';
import { judge, movesOf, VARIANT_NAMES } from '../../src/rules/variants.js';
import { seeded } from './seeded.js';

describe.each(VARIANT_NAMES)('%s', (variant) => {
  const moves = movesOf(variant);

  test('the wheel agrees with the rules', () => {
    const wheel = wheelOf(variant);
    const outcomes = { 1: 'win', 0: 'tie', '-1': 'loss' };

    for (const theirs of moves) {
      const gains = gainsAgainst(wheel.map((move) => Number(move === theirs)));
      expect(gains.map((gain) => outcomes[gain])).toEqual(wheel.map((ours) => judge(variant, ours, theirs)));
    }
  });

  test('there is a fitted weight for every feature', () => {
    expect(featuresAt(['', ''], createMatch(3, variant))).toHaveLength(POPULATION_WEIGHTS.length);
  });

  test.each([
    ['copy', 50],
    ['cycle', 50],
    ['beat-last', 40],
    ['win-stay', 10],
    ['favourite', 20],
  ])('a player with the habit %s is over %i down after 80 rounds', (habit, margin) => {
    expect(playHard(habitPlayer(habit), variant, 80, seeded(1)).net).toBeGreaterThan(margin);
  });

  test('a long repeating sequence is learned', () => {
    const sequence = [0, 0, 1, 2, 0, 2, 2, 1, 1, 0, 1].map((index) => moves.at(-index));
    const player = ({ rounds }) => sequence[rounds % sequence.length];

    expect(playHard(player, variant, 120, seeded(1)).net).toBeGreaterThan(70);
  });

  test("a player who answers the computer's commonest move is outguessed", () => {
    const seen = [];
    const times = (move) => seen.filter((other) => other === move).length;
    const player = ({ recent }) => {
      if (recent.length > 0) seen.push(recent.at(-1)[1]);
      const [commonest] = moves.toSorted((a, b) => times(b) - times(a));
      return moves.find((move) => judge(variant, move, commonest) === 'win');
    };

    expect(playHard(player, variant, 200, seeded(1)).net).toBeGreaterThan(80);
  });

  test('an opening is learned across matches of one round', () => {
    const random = seeded(1);
    let memory = emptyMemory();
    const nets = Array.from({ length: 20 }, () => {
      const played = playHard(() => moves[2], variant, 1, random, memory);
      memory = played.memory;
      return played.net;
    });

    expect(nets.slice(8)).toEqual(Array(12).fill(1));
  });

  test('someone who has read the source soon faces random play, until they slip', () => {
    const random = seeded(1);
    let expectedNet = 0;
    const reader = (position, _, memory) => {
      const move = sourceReader(position, random, memory);
      expectedNet -= gainsAgainst(hardChances(memory, position))[wheelOf(variant).indexOf(move)];
      return move;
    };

    const { memory } = playHard(reader, variant, 200, random);

    expect(expectedNet).toBeGreaterThan(-17);
    for (const chance of hardChances(memory, createMatch(3, variant))) {
      expect(chance).toBeCloseTo(1 / moves.length, 1);
    }
    expect(playHard(() => moves[0], variant, 150, random, memory).net).toBeGreaterThan(60);
  });
});

// Stored memories go on being read, so the letters, the wheel and the order of the features must stay.
test.each([
  ['classic', ['-psssrrrpprsrrpspprsrspsp', '-ppprssprsrrspsrrprrpssrs'], 6.577],
  ['rpsls', ['-ssslpkrpppkpprrlkrlpllkl', '-ppsslpkrrlpkslpspkllprlr'], 5.561],
])('a seeded %s match goes as it did in the first release', (variant, history, lead) => {
  const { memory } = playHard(habitPlayer('win-stay'), variant, 24, seeded(1));

  expect(memory[variant]).toMatchObject({ history, lead });
});

test('a memory stored before a variant existed gets a blank profile for it', () => {
  const { memory } = playHard(habitPlayer('copy'), 'classic', 5, seeded(1));

  expect(memorySchema.parse({ classic: memory.classic })).toEqual(memory);
});

test('a stranger is expected to open with rock', () => {
  const [rock, paper, scissors] = hardChances(emptyMemory(), createMatch(3));

  expect(paper).toBeGreaterThan(Math.max(rock, scissors));
});

test('the highest draw there is still gives a move', () => {
  expect(movesOf('rpsls')).toContain(hardMove(emptyMemory(), createMatch(3, 'rpsls'), () => 1 - 2 ** -53));
});

test('two matches at once are kept apart, and no round is counted twice', () => {
  const matches = { a: createMatch(9), b: createMatch(9) };
  let memory = emptyMemory();
  const play = (name, ...round) => {
    memory = remember(memory, matches[name], round);
    matches[name] = advance(matches[name], round);
  };

  play('a', 'rock', 'paper');
  play('a', 'rock', 'rock');
  play('b', 'scissors', 'paper');
  play('a', 'paper', 'scissors');

  expect(memory.classic.history).toEqual(['-rr-s-RRp', '-pr-p-PRs']);
  expect(afterSimilarRounds(memory.classic.history, 'classic')[0][0].counts).toEqual([2, 1, 1]);
  expect(memory.rpsls).toEqual(emptyMemory().rpsls);
});

test('a memory comes back from JSON unchanged, and learning leaves the old one alone', () => {
  const { memory } = playHard(habitPlayer('favourite'), 'rpsls', 30, seeded(1));
  const stored = JSON.stringify(memory);

  remember(memory, createMatch(3, 'rpsls'), ['spock', 'lizard']);

  expect(memorySchema.parse(JSON.parse(stored))).toEqual(memory);
});

test.each([{ history: ['-k', '-r'] }, { history: ['-rr', '-r'] }, { quirks: [1e9] }, { lead: null }])(
  'a classic profile with %j is refused',
  (damage) => {
    const memory = emptyMemory();

    expect(memorySchema.safeParse({ ...memory, classic: { ...memory.classic, ...damage } }).success).toBe(
      false,
    );
  },
);

test('the largest memory there can be stays within 8 KB, with 200 bytes to spare', () => {
  const largest = (variant) => ({
    history: ['r'.repeat(HISTORY_LENGTH), 'p'.repeat(HISTORY_LENGTH)],
    quirks: POPULATION_WEIGHTS.map(() => -MAX_QUIRK),
    lead: -11.999,
    tallies: Object.fromEntries([...TELLS, ...movesOf(variant)].map((key) => [key, [400, 400]])),
  });
  const memory = { classic: largest('classic'), rpsls: largest('rpsls') };

  const next = remember(memory, createMatch(3), ['rock', 'rock']).classic;

  expect(JSON.stringify(memory).length).toBeLessThanOrEqual(7800);
  expect(next.history[0]).toHaveLength(HISTORY_LENGTH);
  expect(next.quirks.every((quirk) => Number.isInteger(quirk) && Math.abs(quirk) <= MAX_QUIRK)).toBe(true);
  expect(next.tallies.rock).toEqual([201, 201]);
});
