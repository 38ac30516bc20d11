import { createHash } from 'node:crypto';
import { pick } from '../../src/rules/random.js';

export type Chance = ReturnType<typeof createChance>;

/** Each name has a sequence of its own, so that the timing of one user does not change another's draws. */
export function createChance(seed: number, name: string) {
  let draws = 0;
  const random = () =>
    createHash('sha256').update(`${seed} ${name} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    happens: (probability: number) => random() < probability,
    between: (least: number, most: number) => least + Math.floor(random() * (most - least + 1)),
    pick: <T>(items: readonly T[]) => pick(items, random),
    shuffle: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, place: random() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
