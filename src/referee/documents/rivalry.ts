import { z } from 'zod';
import type { Pair } from '../../rules/match.js';
import type { Collection, Reader } from '../../store/types.js';
import { count, id, pair } from './fields.js';
import { seasonEntry, userEntries } from './indexes.js';

const schema = z.object({ guildId: id.nullable(), season: count, userIds: pair(id), wins: pair(count) });

/** Two players' head-to-head record in a server, or in direct messages. */
export type Rivalry = z.infer<typeof schema>;

export const rivalries: Collection<Rivalry> = {
  name: 'rivalry',
  idPattern: /^(\d+|dm):\d+:\d+$/,
  schema,
  indexes({ guildId, season, userIds }, id) {
    const ref = { collection: rivalries.name, id };
    return [...userEntries(ref, userIds), ...(guildId === null ? [] : [seasonEntry(ref, guildId, season)])];
  },
};

/** The same whichever way round the two are given. */
export function rivalryId(guildId: string | null, userIds: Pair<string>): string {
  return [guildId ?? 'dm', ...userIds.toSorted()].join(':');
}

/** This season's wins of each against the other, in the order asked. */
export async function loadWins(
  reader: Reader,
  guildId: string | null,
  season: number,
  userIds: Pair<string>,
): Promise<Pair<number>> {
  const rivalry = await reader.get(rivalries, rivalryId(guildId, userIds));
  if (rivalry?.season !== season) return [0, 0];
  return rivalry.userIds[0] === userIds[0] ? rivalry.wins : [rivalry.wins[1], rivalry.wins[0]];
}
