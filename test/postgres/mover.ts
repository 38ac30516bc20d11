// Moves points between accounts in a Keyv on Postgres until it is killed. Their sum stays 0.
import KeyvPostgres from '@keyv/postgres';
import { Keyv } from 'keyv';
import { openStore } from '../../src/store/open.js';
import { accounts } from '../store/accounts.js';
import { addressOf } from '../store/keyvs.js';

const store = await openStore(addressOf(new Keyv(new KeyvPostgres({ uri: process.argv[2] }))));
const IDS = Array.from({ length: 30 }, (_, number) => `p${number}`);
for (;;) {
  const moves = await store.update('queue', async (transaction) => {
    const before = await Promise.all(IDS.map((id) => transaction.get(accounts, id)));
    for (const [position, id] of IDS.entries()) {
      transaction.put(accounts, id, { points: (before[position]?.points ?? 0) + (position % 2 ? -1 : 1) });
    }
    return (before[0]?.points ?? 0) + 1;
  });
  console.log(`moved ${moves}`);
}
