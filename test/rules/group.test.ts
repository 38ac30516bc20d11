import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createGroup, endRound, FINDS, scoreOf } from '../../src/rules/group.js';
import { judge, movesOf, VARIANT_NAMES } from '../../src/rules/variants.js';
import { seeded } from '../computer/seeded.js';

const always = (value: number) => () => value;

/** Ends a first round in which each player is named after their move, such as `rock 0`. */
function firstRound(variant, find, moves: string[]) {
  const throws = Object.fromEntries(moves.map((move, position) => [`${move} ${position}`, move]));
  return endRound({ ...createGroup(variant, find), throws }, always(0));
}

function nextRound(group, moveOf, random = always(0)) {
  const throws = Object.fromEntries(group.stillIn.map((player) => [player, moveOf(player)]));
  return endRound({ ...group, throws }, random);
}

const movesLeft = ({ stillIn }) => stillIn.map((player) => player.split(' ')[0]).join(' ');

const EVERYONE = 'rock rock paper paper scissors scissors';

test.each([
  ['rock paper', { rock: -1, paper: 1 }, 'paper', 'rock'],
  ['rock rock rock paper scissors', { rock: 0, paper: 2, scissors: -2 }, 'paper', 'scissors'],
  ['rock rock paper paper scissors', { rock: -1, paper: 1, scissors: 0 }, 'paper paper', 'rock rock'],
  [EVERYONE, { rock: 0, paper: 0, scissors: 0 }, EVERYONE, EVERYONE],
])('%s score %j', (thrown, scores, goOn, stayIn) => {
  const [winner, loser] = FINDS.map((find) => firstRound('classic', find, thrown.split(' ')));
  for (const [move, score] of Object.entries(scores)) {
    expect(scoreOf('classic', move, winner.lastRound.counts)).toBe(score);
  }
  expect([movesLeft(winner), movesLeft(loser)]).toEqual([goOn, stayIn]);
  expect(winner.replays).toBe(thrown === EVERYONE ? 1 : 0);
  expect(winner.ending !== null).toBe(goOn === 'paper');
});

test.each([
  [3, 2.3, 6],
  [5, 2.2, 6],
  [10, 2.8, 7],
  [30, 4.0, 8],
  [100, 5.0, 9],
  [500, 6.5, 11],
])('%i players need %d rounds on average, and %i at the 99th percentile', (size, mean, worst) => {
  // Hashing each of a million draws would take seconds, so this is Park and Miller's generator.
  let state = size;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const anyMove = () => movesOf('classic')[Math.floor(random() * 3)];
  const games = size > 30 ? 1000 : 4000;
  const rounds = Array.from({ length: games }, (_, game) => {
    let group = firstRound('classic', FINDS[game % 2], Array.from({ length: size }, anyMove));
    while (!group.ending) group = nextRound(group, anyMove, random);
    return group.rounds;
  }).sort((a, b) => a - b);

  expect(Math.abs(rounds.reduce((sum, count) => sum + count) / games - mean)).toBeLessThan(0.15);
  expect(Math.abs(rounds[games * 0.99] - worst)).toBeLessThanOrEqual(1);
});

describe.each(VARIANT_NAMES)('the laws of %s', (variant) => {
  const move = fc.constantFrom(...movesOf(variant));
  const find = fc.constantFrom(...FINDS);
  const field = fc.array(move, { minLength: 2, maxLength: 40, size: 'max' });

  test('a score is wins less losses against everyone, and the scores sum to zero', () => {
    fc.assert(
      fc.property(field, (moves) => {
        const { counts } = firstRound(variant, 'winner', moves).lastRound;
        const scores = moves.map((own) => scoreOf(variant, own, counts));
        const met = (own, outcome) => moves.filter((other) => judge(variant, own, other) === outcome).length;
        expect(scores).toEqual(moves.map((own) => met(own, 'win') - met(own, 'loss')));
        expect(scores.reduce((sum, score) => sum + score)).toBe(0);
      }),
    );
  });

  test('two players play the ordinary game', () => {
    fc.assert(
      fc.property(move, move, find, (first, second, wanted) => {
        const outcome = judge(variant, first, second);
        const found = (outcome === 'win') === (wanted === 'winner') ? `${first} 0` : `${second} 1`;
        const { ending } = firstRound(variant, wanted, [first, second]);
        expect(ending).toEqual(outcome === 'tie' ? null : { reason: 'play', found });
      }),
    );
  });

  test('it always ends, whatever is thrown or left unthrown, and nobody who is out comes back', () => {
    const script = fc.array(fc.option(move, { nil: undefined }), { minLength: 1 });
    fc.assert(
      fc.property(field, find, script, fc.nat(), (moves, wanted, later, seed) => {
        const random = seeded(seed);
        let group = firstRound(variant, wanted, moves);
        let turn = 0;
        while (!group.ending) {
          expect(group.rounds).toBeLessThan(10 * moves.length);
          const before = group.stillIn;
          const sent = before.map((player) => [player, later[turn++ % later.length]]);
          group = endRound({ ...group, throws: Object.fromEntries(sent.filter(([, one]) => one)) }, random);
          expect(before).toEqual(expect.arrayContaining(group.stillIn));
        }
        if (wanted === 'loser' || group.ending.found) expect(group.stillIn).toContain(group.ending.found);
      }),
    );
  });
});

test.each([
  [0, 'rock 0'],
  [0.99, 'rock 2'],
])('after ten rounds in a row that separate nobody, a lot of %d falls on %s', (lot, found) => {
  let group = firstRound('classic', 'loser', ['rock', 'rock', 'rock', 'rock']);
  // A round that separates somebody starts the count again.
  group = nextRound(group, (player) => (player === 'rock 3' ? 'paper' : 'rock'));
  for (let replay = 1; replay <= 10; replay++) {
    expect(group.ending).toBeNull();
    group = nextRound(group, () => 'rock', always(lot));
  }
  expect(group.ending).toEqual({ reason: 'lot', found });
});

test.each([[[]], [['rock']]])('a first round of %j makes no result', (moves) => {
  for (const find of FINDS) {
    expect(firstRound('classic', find, moves).ending).toEqual({ reason: 'tooFew', found: null });
  }
});
