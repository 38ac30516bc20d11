import { describe, expect, test } from 'vitest';
import { habitPlayer, randomPlayer } from '../../bench/computer/players.js';
import { advance } from '../../src/computer/position.js';
import { tallyMove, tellOf } from '../../src/computer/tells.js';
import { pick } from '../../src/rules/random.js';
import { judge, movesOf, VARIANT_NAMES } from '../../src/rules/variants.js';
import { seeded } from './seeded.js';

/** The tell after each round against a random computer. */
function watch(player, variant, rounds, random, start = {}) {
  let position = { variant, rounds: 0, recent: [] };
  let tallies = start;
  return Array.from({ length: rounds }, () => {
    const move = player(position, random);
    tallies = tallyMove(tallies, position, move);
    position = advance(position, [move, randomPlayer(position, random)]);
    return tellOf({ [variant]: { tallies } }, variant);
  });
}

describe.each(VARIANT_NAMES)('%s', (variant) => {
  const moves = movesOf(variant);
  const others = (move) => moves.filter((other) => other !== move);
  const afterRound =
    (options) =>
    ({ recent }, random) =>
      pick(
        recent.length > 0 ? options(recent.at(-1)[0], judge(variant, ...recent.at(-1)), random) : moves,
        random,
      );

  test.each([
    ['favourite', moves[0], habitPlayer('favourite')],
    ['copy', null, habitPlayer('copy')],
    ['beat-last', null, habitPlayer('beat-last')],
    ['repeat', null, afterRound((last, _, random) => (random() < 0.6 ? [last] : moves))],
    ['avoid-repeat', null, afterRound(others)],
    ['win-stay', null, afterRound((last, outcome) => (outcome === 'win' ? [last] : moves))],
    ['lose-shift', null, afterRound((last, outcome) => (outcome === 'loss' ? others(last) : moves))],
  ])('%s is named', (kind, move, player) => {
    expect(watch(player, variant, 200, seeded(1)).at(-1)).toEqual({ kind, move });
  });

  test('under 2% of random players are ever given a habit, with a look after each of 100 rounds', () => {
    const random = seeded(1);
    const players = Array.from({ length: 400 }, () => watch(randomPlayer, variant, 100, random));

    expect(players.filter((tells) => tells.some(Boolean)).length).toBeLessThan(8);
  });
});

test('seven rocks could be luck, and eight are a habit', () => {
  expect(watch(() => 'rock', 'classic', 8, seeded(1)).slice(6)).toEqual([
    null,
    { kind: 'favourite', move: 'rock' },
  ]);
});

test('a habit that was given up is forgotten', () => {
  const tells = watch(randomPlayer, 'classic', 800, seeded(1), { paper: [400, 400] });

  expect([tells[0], tells.at(-1)]).toEqual([{ kind: 'favourite', move: 'paper' }, null]);
});
