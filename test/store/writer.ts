// Commits 400 times, and prints a dot for each success and an x for each failure.
import { openStore } from '../../src/store/open.js';
import { addPoint } from './accounts.js';

const store = await openStore(process.argv[2]);
let outcomes = '';
for (let count = 0; count < 400; count++)
  outcomes += await addPoint(store, 'ann').then(
    () => '.',
    () => 'x',
  );
console.log(`outcomes ${outcomes}`);
await store.close();
