// Collections that drop their oldest entries, so that a long demo or benchmark does not fill the memory.

/** A collection may grow this far past its limit, because trimming it at every write would be slow. */
const TRIM_AT = 1.25;

/** Appends to a log that holds at least its newest `keep` entries. */
export function appendBounded<T>(log: T[], entry: T, keep: number): void {
  log.push(entry);
  if (log.length > keep * TRIM_AT) log.splice(0, log.length - keep);
}

/** Writes to a map that holds at least its `keep` most recently written entries. */
export function setBounded<T>(map: Map<string, T>, key: string, value: T, keep: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size <= keep * TRIM_AT) return;
  for (const oldest of map.keys()) {
    if (map.size <= keep) return;
    map.delete(oldest);
  }
}
