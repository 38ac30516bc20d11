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
  expect(paired([free('a', 1), free('b', 40), free('c', 3), free('d', 30)])).toEqual(['ac', 'db']);
});

test('whoever has waited longest is not the one left over', () => {
  expect(paired([free('a', 1, 5), free('b', 2, 6), free('c', 90, 1)], 9)).toEqual(['ac']);
});

test('the last opponent is passed over for anyone else, however long both have waited', () => {
  expect(paired([free('a', 1, 0, 'b'), free('b', 2, 0, 'a'), free('c', 90)], HOUR)).toEqual(['bc']);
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

/** Couples who have just played each other, and stand side by side. */
const couples = (size) => Array.from({ length: size }, (_, at) => free(`${at}`, at + 1, 0, `${at ^ 1}`));

test.each([6, 498, 500])('%i players who finish together all get a new opponent nearby', (size) => {
  const pairs = pairUp(couples(size), 0);
  expect(new Set(pairs.flat()).size).toBe(size);
  expect(pairs.filter(([a, b]) => a.lastOpponentId === b.userId || b.rank - a.rank > 3)).toEqual([]);
});

test('no way of pairing a small field is better', () => {
  const now = 12 * SECOND;
  const haveMet = ([a, b]) => a.lastOpponentId === b.userId || b.lastOpponentId === a.userId;
  const isAllowed = (pair) => !haveMet(pair) || pair.every(({ freeSince }) => now - freeSince >= 10 * SECOND);
  const everyPairing = ([first, ...rest]) =>
    first
      ? [
          ...everyPairing(rest),
          ...rest
            .filter((second) => isAllowed([first, second]))
            .flatMap((second) =>
              everyPairing(rest.filter((one) => one !== second)).map((pairs) => [[first, second], ...pairs]),
            ),
        ]
      : [[]];
  const row = fc.tuple(fc.nat(500), fc.constantFrom(0, 2 * SECOND, now), fc.nat(8));

  fc.assert(
    fc.property(fc.array(row, { maxLength: 8 }), (rows) => {
      const players = rows.map(([rank, since, last], at) => free(`${at}`, rank, since, `${last}`));
      const faultsOf = (pairs) => {
        const waiting = players.filter((player) => !pairs.flat().includes(player));
        return [
          waiting.length,
          pairs.filter(haveMet).length,
          waiting.flatMap((one) => players.filter((other) => other.freeSince > one.freeSince)).length,
          pairs.reduce((sum, [a, b]) => sum + Math.abs(a.rank - b.rank), 0),
        ];
      };
      const [fewest] = everyPairing(players)
        .map(faultsOf)
        .sort((a, b) => a.map((faults, at) => faults - b[at]).find(Boolean) ?? 0);
      const pairs = pairUp(players, now);
      expect(pairs.every(isAllowed)).toBe(true);
      expect(faultsOf(pairs)).toEqual(fewest);
    }),
    { numRuns: 500 },
  );
});
