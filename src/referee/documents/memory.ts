import type { Memory } from '../../computer/hard.js';
import { memorySchema } from '../../computer/memory-schema.js';
import type { Collection } from '../../store/types.js';
import { SNOWFLAKE } from './fields.js';
import { userEntries } from './indexes.js';

/** What the hard computer has learned about a user, by user id. */
export const memories: Collection<Memory> = {
  name: 'memory',
  idPattern: SNOWFLAKE,
  schema: memorySchema,
  indexes: (_, id) => userEntries({ collection: memories.name, id }, [id]),
};
