import { hash } from 'node:crypto';

/** The table doubles once this share of its slots is taken. */
const MAX_LOAD = 0.7;

/**
 * Gives a function that is true the first time that it meets a key. It keeps only 64 bits of each key's hash, which
 * two of a million keys share about once in 37 million runs. A `Set` would live on V8's heap, where garbage grows in
 * proportion, and take a backup of a million players past its limit of 300 MB.
 */
export function trackKeys(): (key: string) => boolean {
  // This is a hash table with linear probing, in which 0 marks an empty slot.
  let slots = new BigUint64Array(1024);
  let size = 0;

  function add(digest: bigint): boolean {
    let slot = Number(digest % BigInt(slots.length));
    while (slots[slot] !== 0n) {
      if (slots[slot] === digest) return false;
      slot = (slot + 1) % slots.length;
    }
    slots[slot] = digest;
    return true;
  }

  function grow(): void {
    const old = slots;
    slots = new BigUint64Array(old.length * 2);
    for (const digest of old) if (digest !== 0n) add(digest);
  }

  return (key) => {
    if (!add(hash('sha256', key, 'buffer').readBigUInt64BE())) return false;
    if (++size > slots.length * MAX_LOAD) grow();
    return true;
  };
}
