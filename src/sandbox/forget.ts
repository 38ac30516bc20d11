// Both forget in batches: dropping one entry from the front at every write costs time in the collection's size.
const SLACK = 1.25;

/** Appends to a log that holds at least its newest `keep` entries. */
export function append<T>(log: T[], entry: T, keep: number): void {
  log.push(entry);
  if (log.length > keep * SLACK) log.splice(0, log.length - keep);
}

/** Writes to a map that holds at least its `keep` most recently written entries. */
export function remember<T>(map: Map<string, T>, key: string, value: T, keep: number): void {
  map.delete(key);
  map.set(key, value);
  if (map.size <= keep * SLACK) return;
  for (const oldest of map.keys()) {
    if (map.size <= keep) return;
    map.delete(oldest);
  }
}
