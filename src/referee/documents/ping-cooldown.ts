import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { id, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

const schema = z.object({ challengerId: id, opponentId: id, expiresAt: time });

/** While this lasts, the challenger's challenges do not ping the opponent, in any server. */
export const pingCooldowns: Collection<z.infer<typeof schema>> = {
  name: 'hush',
  schema,
  indexes({ challengerId, opponentId, expiresAt }, id) {
    const ref = { collection: pingCooldowns.name, id };
    return [clockEntry(ref, expiresAt), ...userEntries(ref, [challengerId, opponentId])];
  },
};

export function pingCooldownId(challengerId: string, opponentId: string): string {
  return `${challengerId}:${opponentId}`;
}
