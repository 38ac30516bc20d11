/** A slow read and a failed commit can each take this long, and the press is still answered within 3 seconds. */
const DEFAULT_MS = 1100;
const SLICES = 4;

/**
 * Calls `expire` after `ms`, unless the returned function is called first. After a stall of the event loop, a
 * plain timeout would fire before an answer that is already waiting. Here a stall uses up only one slice.
 */
export function startDeadline(expire: () => void, ms: number = DEFAULT_MS): () => void {
  let slicesLeft = SLICES;
  const timer = setInterval(() => {
    if (--slicesLeft > 0) return;
    clearInterval(timer);
    expire();
  }, ms / SLICES);
  return () => clearInterval(timer);
}
