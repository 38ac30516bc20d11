import { createHash } from 'node:crypto';
import { z } from 'zod';
import { DAY } from '../../base/time.js';
import type { Pair } from '../../rules/match.js';
import type { Collection } from '../../store/types.js';
import { count, time } from './fields.js';
import { clockEntry } from './indexes.js';
import { rivalryId } from './rivalry.js';

const schema = z.object({ rated: count, expiresAt: time });

/** How many of a pair's matches were rated today. */
export const dailyCaps: Collection<z.infer<typeof schema>> = {
  name: 'quota',
  schema,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: dailyCaps.name, id }, expiresAt)],
};

export function endOfDay(now: number): number {
  return (Math.floor(now / DAY) + 1) * DAY;
}

/** The id is a hash that names nobody, so the count can stay after an erasure, which would otherwise lift the cap. */
export function dailyCapId(guildId: string, userIds: Pair<string>, now: number): string {
  return createHash('sha256')
    .update(`${rivalryId(guildId, userIds)}:${endOfDay(now)}`)
    .digest('hex');
}
