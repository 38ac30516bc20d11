import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, SECOND } from '../../src/base/time.js';
import { addLoss, addWin, EMPTY_SHEET, pairUp, standingOf } from '../../src/rules/arena.js';

test.each([
  ['W', 2],
  ['WW', 4],
  ['WWW', 8],
  ['WWWW', 12],
  ['WWLW', 6],
  ['WWWLWWW', 16],
  ['LLL', 0],
])('the results %s score %i', (results, score) => {
  const sheet = [...results].reduce(
    (so, result) => (result === 'W' ? addWin(so, 0) : addLoss(so)),
    EMPTY_SHEET,
  );
  expect(sheet.score).toBe(score);
});

test('a loss does not change when a score was reached', () => {
  expect(addLoss(addWin(EMPTY_SHEET, 700)).reachedAfter).toBe(700);
});

test('standings go by score, then by fewer losses, then by who got there first', () => {
  const upTo = (max) => fc.oneof(fc.constantFrom(0, 1, max - 1, max), fc.nat(max));
  // Players are paired every two seconds at most, for two hours at most.
  const sheets = fc.record({ score: upTo(4 * 3600), losses: upTo(3600), reachedAfter: upTo(2 * HOUR) });
  fc.assert(
    fc.property(sheets, sheets, (a, b) => {
      const [first, second] = [a, b].map((sheet) => standingOf({ ...EMPTY_SHEET, ...sheet }));
      const expected = a.score - b.score || b.losses - a.losses || b.reachedAfter - a.reachedAfter;
      expect(Number.isSafeInteger(first)).toBe(true);
      expect(Math.sign(first - second)).toBe(Math.sign(expected));
    }),
    { numRuns: 1000 },
  );
});

const free = (userId, rank, freeSince = 0, lastOpponentId = null) => ({
  userId,
  rank,
  freeSince,
  lastOpponentId,
});
const paired = (players, now = 0) =>
  pairUp(players, now).map((pair) => pair.map(({ userId }) => userId).join(''));

test('a player meets the free player nearest in the standings', () => {
  expect(paired([free('a', 1), free('b', 40), free('c', 3), free('d', 30)])).toEqual(['ac', 'bd']);
});

test('whoever has waited longest is not the one left over', () => {
  expect(paired([free('a', 1, 5), free('b', 2, 6), free('c', 90, 1)], 9)).toEqual(['cb']);
});

test('the last opponent is passed over for anyone else, however long both have waited', () => {
  expect(paired([free('a', 1, 0, 'b'), free('b', 2, 0, 'a'), free('c', 90)], HOUR)).toEqual(['ac']);
});

test('two who have just met meet again after ten seconds with nobody else', () => {
  const two = [free('a', 1, 0, 'b'), free('b', 2, 0, 'a')];
  expect(paired(two, 10 * SECOND - 1)).toEqual([]);
  expect(paired(two, 10 * SECOND)).toEqual(['ab']);
});

test('it is enough that one of the two last met the other', () => {
  expect(paired([free('a', 1, 0, 'c'), free('b', 2, 0, 'a')])).toEqual([]);
});

test('nobody is paired twice, and at most one newcomer is left over', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(500), fc.nat(9)), { maxLength: 60 }), (rows) => {
      const players = rows.map(([rank, since], number) => free(String(number), rank, since));
      const seated = pairUp(players, 9).flat();
      expect(new Set(seated).size).toBe(seated.length);
      expect(seated).toHaveLength(players.length - (players.length % 2));
    }),
  );
});
