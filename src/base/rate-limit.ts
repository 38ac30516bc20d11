/** Gives a function that counts one use for a key, and says whether it is within `limit` uses a window. */
export function createRateLimit(
  limit: number,
  windowMs: number,
  now: () => number,
): (key: string) => boolean {
  // A Map keeps the order of insertion, so the windows that have closed are always at the front.
  const windows = new Map<string, { closesAt: number; used: number }>();
  return (key) => {
    const time = now();
    for (const [oldKey, { closesAt }] of windows) {
      if (closesAt > time) break;
      windows.delete(oldKey);
    }
    const window = windows.get(key) ?? { closesAt: time + windowMs, used: 0 };
    windows.set(key, window);
    window.used += 1;
    return window.used <= limit;
  };
}
