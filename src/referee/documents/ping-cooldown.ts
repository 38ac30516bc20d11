import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { hashedId, id, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

// The first release also stored the two user ids, and an erasure must still find those documents.
const schema = z.object({ challengerId: id.optional(), opponentId: id.optional(), expiresAt: time });

/** While this lasts, one user's challenges do not ping another, in any server. */
export const pingCooldowns: Collection<z.infer<typeof schema>> = {
  name: 'hush',
  schema,
  idPattern: /^([0-9a-f]{64}|\d+:\d+)$/,
  indexes({ challengerId = null, opponentId = null, expiresAt }, id) {
    const ref = { collection: pingCooldowns.name, id };
    return [clockEntry(ref, expiresAt), ...userEntries(ref, [challengerId, opponentId])];
  },
};

export function pingCooldownId(challengerId: string, opponentId: string): string {
  return hashedId(challengerId, opponentId);
}
