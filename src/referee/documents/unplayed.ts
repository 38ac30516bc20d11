import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { HASHED_ID, list, time } from './fields.js';
import { clockEntry } from './indexes.js';

/** Each entry is the time at which one challenge stops counting, soonest first. */
const schema = z.object({ countUntil: list(time), expiresAt: time });

/** A user's recent challenges that were withdrawn, declined or left to lapse, by a hash of the user's id. */
export const unplayedChallenges: Collection<z.infer<typeof schema>> = {
  name: 'unplayed',
  schema,
  idPattern: HASHED_ID,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: unplayedChallenges.name, id }, expiresAt)],
};
