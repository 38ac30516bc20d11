import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  advance,
  championOf,
  createBracket,
  currentStage,
  isFinished,
  runningBouts,
  survivors,
  updateBout,
} from '../../src/rules/bracket.js';
import { createDuel, endDuel } from '../../src/rules/duel.js';
import { createMatch } from '../../src/rules/match.js';

const fresh = createDuel(createMatch(1), { version: 1, openedAt: 0, deadline: 0, remindAt: null });
const SIZES = Array.from({ length: 30 }, (_, index) => index + 3);
const seedsUpTo = (size: number) => [...Array(size).keys()];
const ascending = (seeds: number[]) => seeds.toSorted((a, b) => a - b);

test.each(SIZES)('of %i players the top seeds get the byes, and the best two meet last', (size) => {
  let bracket = createBracket(size, fresh);
  const byes = currentStage(bracket).flatMap((bout) => (bout.state === 'walkover' ? [bout.winner] : []));
  expect(ascending(survivors(bracket))).toEqual(seedsUpTo(size));
  expect(ascending(byes)).toEqual(seedsUpTo(2 ** Math.ceil(Math.log2(size)) - size));

  while (!isFinished(bracket)) {
    const [{ seeds }] = runningBouts(bracket);
    bracket = advance(
      updateBout(bracket, seeds, endDuel(fresh, { reason: 'abandoned', loser: null })),
      fresh,
    );
  }
  expect(currentStage(bracket)).toMatchObject([{ seeds: [0, 1], winner: 0 }]);
});

test('whoever wins or leaves, in any order, one player goes out at a time until the bracket ends', () => {
  const events = fc.infiniteStream(
    fc.record({ pick: fc.nat(), loser: fc.constantFrom(0, 1, null, 'leave') }),
  );
  const property = fc.property(fc.integer({ min: 3, max: 32 }), events, (size, stream) => {
    let bracket = createBracket(size, fresh);
    while (!isFinished(bracket)) {
      const { pick, loser } = stream.next().value;
      const before = survivors(bracket);
      const bouts = runningBouts(bracket);
      const playing = bouts.flatMap(({ seeds }) => seeds);
      const waiting = before.filter((seed) => !playing.includes(seed));
      expect(new Set(playing).size).toBe(playing.length);

      if (loser === 'leave') {
        if (waiting.length === 0) continue;
        bracket = { ...bracket, left: [...bracket.left, waiting[pick % waiting.length]] };
      } else {
        const ended = endDuel(fresh, { reason: 'timeout', loser });
        bracket = advance(updateBout(bracket, bouts[pick % bouts.length].seeds, ended), fresh);
      }
      expect(before).toEqual(expect.arrayContaining(survivors(bracket)));
      expect(survivors(bracket)).toHaveLength(before.length - 1);
    }
    expect(bracket.stages).toHaveLength(Math.ceil(Math.log2(size)));
    expect(survivors(bracket)).toEqual([championOf(bracket)]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
