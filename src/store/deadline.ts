const SLICES = 4;
const SLICE_MS = 275;

/**
 * Calls `expire` after 1.1 s, unless the returned function is called first. The wait is cut into slices so
 * that a stall of our own event loop, however long, uses up only one, and an answer that came meanwhile is seen.
 */
export function startDeadline(expire: () => void): () => void {
  let slicesLeft = SLICES;
  const timer = setInterval(() => {
    if (--slicesLeft > 0) return;
    clearInterval(timer);
    expire();
  }, SLICE_MS);
  return () => clearInterval(timer);
}
