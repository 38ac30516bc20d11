// Limits on what one user may do. Each is stored under a hash, so that an erasure does not lift it.
import { z } from 'zod';
import { DAY } from '../../base/time.js';
import type { Pair } from '../../rules/match.js';
import type { Collection } from '../../store/types.js';
import { count, HASHED_ID, hashedId, id, list, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';
import { rivalryId } from './rivalry.js';

// The first release also stored the two user ids, and an erasure must still find those documents.
const cooldownSchema = z.object({ challengerId: id.optional(), opponentId: id.optional(), expiresAt: time });

/** While this lasts, one user's challenges do not ping another, in any server. */
export const pingCooldowns: Collection<z.infer<typeof cooldownSchema>> = {
  name: 'hush',
  schema: cooldownSchema,
  idPattern: /^([0-9a-f]{64}|\d+:\d+)$/,
  indexes({ challengerId = null, opponentId = null, expiresAt }, id) {
    const ref = { collection: pingCooldowns.name, id };
    return [clockEntry(ref, expiresAt), ...userEntries(ref, [challengerId, opponentId])];
  },
};

export function pingCooldownId(challengerId: string, opponentId: string): string {
  return hashedId(challengerId, opponentId);
}

/** Each entry is the time at which one challenge stops counting, soonest first. */
const unplayedSchema = z.object({ countUntil: list(time), expiresAt: time });

/** A user's recent challenges that were withdrawn, declined or left to lapse, by a hash of the user's id. */
export const unplayedChallenges: Collection<z.infer<typeof unplayedSchema>> = {
  name: 'unplayed',
  schema: unplayedSchema,
  idPattern: HASHED_ID,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: unplayedChallenges.name, id }, expiresAt)],
};

const dailyCapSchema = z.object({
  rated: count,
  /** A new season starts the count afresh. The first release did not store it. */
  season: count.nullable().default(null),
  expiresAt: time,
});

/** How many of a pair's matches were rated today. */
export const dailyCaps: Collection<z.infer<typeof dailyCapSchema>> = {
  name: 'quota',
  idPattern: HASHED_ID,
  schema: dailyCapSchema,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: dailyCaps.name, id }, expiresAt)],
};

export function endOfDay(now: number): number {
  return (Math.floor(now / DAY) + 1) * DAY;
}

export function dailyCapId(guildId: string, userIds: Pair<string>, now: number): string {
  return hashedId(rivalryId(guildId, userIds), endOfDay(now));
}
