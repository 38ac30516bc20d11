import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { SNOWFLAKE, time } from './fields.js';
import { clockEntry } from './indexes.js';

const schema = z.object({ resumeAt: time });

/** An erasure under way, by user id. If it is interrupted, its alarm finishes it. */
export const erasures: Collection<z.infer<typeof schema>> = {
  name: 'erasure',
  idPattern: SNOWFLAKE,
  schema,
  indexes: ({ resumeAt }, id) => [clockEntry({ collection: erasures.name, id }, resumeAt)],
};
