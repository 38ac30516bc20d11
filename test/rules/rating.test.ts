import { expect, test } from 'vitest';
import { WEEK } from '../../src/base/time.js';
import { newcomer, rateMatch } from '../../src/rules/rating.js';

const settled = { ...newcomer(0), deviation: 60, matches: 40 };

test("two newcomers' first match makes 1662 and 1338", () => {
  expect(rateMatch(newcomer(0), newcomer(0), true, 0).curve).toEqual([1500, 1662]);
  expect(rateMatch(newcomer(0), newcomer(0), false, 0).curve).toEqual([1500, 1338]);
});

test('idle weeks make a rating move further, but never further than a newcomer’s', () => {
  const gainAfter = (weeks: number) => rateMatch(settled, newcomer(0), true, weeks * WEEK).value - 1500;
  expect(gainAfter(0.9)).toBe(gainAfter(0));
  expect(gainAfter(1)).toBeGreaterThan(gainAfter(0));
  expect(gainAfter(52)).toBeGreaterThan(gainAfter(1) * 2);
  expect(Math.round(gainAfter(5000))).toBe(162);
});

test('the curve keeps the last thirty ratings', () => {
  let rating = newcomer(0);
  for (let match = 0; match < 50; match++) rating = rateMatch(rating, settled, match % 2 === 0, 0);
  expect(rating.curve).toHaveLength(30);
  expect(rating.curve.at(-1)).toBe(Math.round(rating.value));
});
