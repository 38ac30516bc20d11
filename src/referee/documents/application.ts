import { z } from 'zod';
import type { Collection, Store } from '../../store/types.js';
import { id } from './fields.js';

const LATEST = 'latest';
const schema = z.object({ applicationId: id });

/** The Discord application that last started on this database. There is one such document. */
export const applications: Collection<z.infer<typeof schema>> = {
  name: 'application',
  schema,
  isBookkeeping: true,
  indexes: () => [],
};

/** Resolves to the id of the application that started last, if that was a different one. */
export function rememberApplication(store: Store, applicationId: string): Promise<string | undefined> {
  return store.update(LATEST, async (transaction) => {
    const before = await transaction.get(applications, LATEST);
    if (before?.applicationId === applicationId) return undefined;
    await transaction.discard(applications, LATEST);
    transaction.put(applications, LATEST, { applicationId });
    return before?.applicationId;
  });
}
