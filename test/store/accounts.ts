import { z } from 'zod';

export const accounts = {
  name: 'account',
  schema: z.object({ points: z.number(), note: z.string().optional(), token: z.string().optional() }),
  indexes: ({ points }, id) => [
    { index: 'ranked', member: id, score: points, ranked: true },
    { index: 'plain', member: id, score: points },
  ],
  forBackup: ({ token: _, ...rest }) => rest,
};

export const claims = {
  name: 'claim',
  idPattern: /^\d+$/,
  schema: z.object({ by: z.string() }),
  indexes: () => [],
};

/** Sets each account by id, or deletes it if undefined, in one update. */
export function save(store, documents) {
  return store.update('save', async (transaction) => {
    await Promise.all(Object.keys(documents).map((id) => transaction.get(accounts, id)));
    for (const [id, document] of Object.entries(documents)) {
      if (document) transaction.put(accounts, id, document);
      else transaction.delete(accounts, id);
    }
  });
}

export function addPoint(store, id, queueKey = id) {
  return store.update(queueKey, async (transaction) => {
    const points = ((await transaction.get(accounts, id))?.points ?? 0) + 1;
    transaction.put(accounts, id, { points });
    return points;
  });
}

export function manyAccounts(count, pointsOf = (number) => number) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, number) => [`p${number}`, { points: pointsOf(number) }]),
  );
}
