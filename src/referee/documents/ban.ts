import { z } from 'zod';
import type { Collection, Reader } from '../../store/types.js';
import { HASHED_ID, hashedId, id, time } from './fields.js';
import { clockEntry } from './indexes.js';

const schema = z.object({
  guildId: id,
  /** Set for the moments until their live games have been ended. If that is cut off, its alarm finishes it. */
  unfinished: z.object({ userId: id, resumeAt: time }).nullable().default(null),
});

/** A user who may not play against people in a server, by a hash of both ids. */
export const bans: Collection<z.infer<typeof schema>> = {
  name: 'ban',
  schema,
  idPattern: HASHED_ID,
  indexes: ({ guildId, unfinished }, id) => [
    { index: banIndex(guildId), member: id, score: 0 },
    ...(unfinished ? [clockEntry({ collection: bans.name, id }, unfinished.resumeAt, guildId)] : []),
  ],
};

export function banIndex(guildId: string): string {
  return `bans:${guildId}`;
}

export function banId(guildId: string, userId: string): string {
  return hashedId(guildId, userId);
}

export async function isBanned(reader: Reader, guildId: string | null, userId: string): Promise<boolean> {
  return guildId !== null && (await reader.get(bans, banId(guildId, userId))) !== undefined;
}
