// One of two processes that race for the same claims. Each claim that it wins scores a point in a shared account.
import { once } from 'node:events';
import { openStore } from '../../src/store/open.js';
import { accounts, claims } from './accounts.js';

const [url, name, count] = process.argv.slice(2);
const store = await openStore(url);
console.log('ready');
await once(process.stdin.resume(), 'end');

const outcomes = await Promise.all(
  Array.from({ length: Number(count) }, (_, number) =>
    store.update(`queue${number % 5}`, async (transaction) => {
      const [id, accountId] = [String(number), `shared${number % 5}`];
      const [claim, account] = await Promise.all([
        transaction.get(claims, id),
        transaction.get(accounts, accountId),
      ]);
      if (claim) return false;
      transaction.put(claims, id, { by: name });
      transaction.put(accounts, accountId, { points: (account?.points ?? 0) + 1 });
      return true;
    }),
  ),
);
console.log(`won ${outcomes.filter(Boolean).length}`);
await store.close();
