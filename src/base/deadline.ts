/** Leaves time to answer a press, within Discord's 3 seconds, after a read that was slow and a commit that failed. */
const CALL_MS = 1100;
const SLICES = 4;

/**
 * Calls `expire` after `ms`, unless the returned function is called first. The wait is cut into slices so
 * that a stall of our own event loop, however long, uses up only one, and an answer that came meanwhile is seen.
 */
export function startDeadline(expire: () => void, ms: number = CALL_MS): () => void {
  let slicesLeft = SLICES;
  const timer = setInterval(() => {
    if (--slicesLeft > 0) return;
    clearInterval(timer);
    expire();
  }, ms / SLICES);
  return () => clearInterval(timer);
}
