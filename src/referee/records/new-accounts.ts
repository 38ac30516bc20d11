import { WEEK } from '../../base/time.js';

/** A Discord id counts milliseconds from here in all but its last 22 bits. */
const DISCORD_EPOCH = Date.UTC(2015, 0);

/** An account that was made this week may be someone's second one, made to lose to them. */
export function isNewAccount(userId: string, now: number): boolean {
  return now < timeOfId(userId) + WEEK;
}

export function timeOfId(id: string): number {
  return DISCORD_EPOCH + Number(BigInt(id) >> 22n);
}
