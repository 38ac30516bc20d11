import { hash } from 'node:crypto';

/**
 * A set that keeps only 64 bits of each key's hash. Among a million keys, two share a hash about once in 37
 * million runs. Backing up or restoring a million players must stay under 300 MB (docs/backup.md), and a Set
 * of their keys would take about 150 MB by itself.
 */
export function createKeySet(): { /** False if the key was there already. */ add(key: string): boolean } {
  let slots = new BigUint64Array(1024);
  let size = 0;

  function place(digest: bigint): boolean {
    let slot = Number(digest % BigInt(slots.length));
    for (; slots[slot] !== 0n; slot = (slot + 1) % slots.length) if (slots[slot] === digest) return false;
    slots[slot] = digest;
    return true;
  }

  function grow(): void {
    const old = slots;
    slots = new BigUint64Array(old.length * 2);
    for (const digest of old) if (digest !== 0n) place(digest);
  }

  return {
    add(key) {
      if (!place(BigInt(`0x${hash('sha256', key).slice(0, 16)}`))) return false;
      if (++size > slots.length * 0.7) grow();
      return true;
    },
  };
}
