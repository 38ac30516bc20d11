/**
 * Follows the wall clock forward, but keeps running at its normal pace when that is set back. Otherwise
 * no deadline would come, and no rate limit lift, until the wall clock had caught up again.
 */
export function neverBackward(wallClock: () => number): () => number {
  let offset = -Infinity;
  return () => {
    const wallTime = wallClock();
    const elapsed = performance.now();
    offset = Math.max(offset, wallTime - elapsed);
    return Math.round(elapsed + offset);
  };
}
