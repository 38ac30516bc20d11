import { createHash } from 'node:crypto';

/** The same numbers on every run. */
export function seeded(seed: number) {
  let draws = 0;
  return () => createHash('md5').update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
}
