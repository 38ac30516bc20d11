import { MINUTE } from '../../base/time.js';

/** Gives a function that counts a user's interaction, and says whether it is within the limit. 0 is no limit. */
export function createRateLimit(perMinute: number, now: () => number): (userId: string) => boolean {
  // In order of opening, so the ones that have closed are always at the front.
  const windows = new Map<string, { closesAt: number; used: number }>();
  return (userId) => {
    if (perMinute === 0) return true;
    const time = now();
    for (const [id, { closesAt }] of windows) {
      if (closesAt > time) break;
      windows.delete(id);
    }
    const window = windows.get(userId) ?? { closesAt: time + MINUTE, used: 0 };
    windows.set(userId, window);
    window.used += 1;
    return window.used <= perMinute;
  };
}
