import { z } from 'zod';
import { DAY } from '../../base/time.js';
import type { Pair } from '../../rules/match.js';
import type { Collection } from '../../store/types.js';
import { count, HASHED_ID, hashedId, time } from './fields.js';
import { clockEntry } from './indexes.js';
import { rivalryId } from './rivalry.js';

const schema = z.object({
  rated: count,
  /** A new season starts the count afresh. The first release did not store it. */
  season: count.nullable().default(null),
  expiresAt: time,
});

/** How many of a pair's matches were rated today. */
export const dailyCaps: Collection<z.infer<typeof schema>> = {
  name: 'quota',
  idPattern: HASHED_ID,
  schema,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: dailyCaps.name, id }, expiresAt)],
};

export function endOfDay(now: number): number {
  return (Math.floor(now / DAY) + 1) * DAY;
}

export function dailyCapId(guildId: string, userIds: Pair<string>, now: number): string {
  return hashedId(rivalryId(guildId, userIds), endOfDay(now));
}
