/** A log may grow this far past its limit, because trimming it at every write would be slow. */
const TRIM_AT = 1.25;

/** Keeps at least the newest `keep` entries, so that a long demo or benchmark does not fill the memory. */
export function appendBounded<T>(log: T[], entry: T, keep: number): void {
  log.push(entry);
  if (log.length > keep * TRIM_AT) log.splice(0, log.length - keep);
}
