import { hash } from 'node:crypto';

/**
 * Gives a function that is true the first time that it meets a key. It keeps only 64 bits of each key's hash, as a
 * million keys themselves would take about 150 MB. Two of a million share a hash about once in 37 million runs.
 */
export function trackKeys(): (key: string) => boolean {
  const seen = new Set<bigint>();
  return (key) => {
    const digest = hash('sha256', key, 'buffer').readBigUInt64BE();
    if (seen.has(digest)) return false;
    seen.add(digest);
    return true;
  };
}
