import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/message-of.js';
import type { Backend } from './backend.js';
import { batchReads, type ReadText } from './batch.js';
import { decode, keyOf } from './documents.js';
import { StoreError } from './errors.js';
import { createQueues } from './queues.js';
import { beginTransaction } from './transaction.js';
import type { RangeQuery, Store, StoreEvents, Transaction } from './types.js';

const MAX_ATTEMPTS = 25;
const MAX_BACKOFF_MS = 80;

export function createStore(backend: Backend): Store {
  const events = new EventEmitter<StoreEvents>();
  const enqueue = createQueues();
  backend.onDisconnect((error) => events.emit('outage', error));

  async function reportFailure<R>(call: () => Promise<R>, { isCommit = false } = {}): Promise<R> {
    try {
      return await call();
    } catch (cause) {
      const error =
        cause instanceof StoreError
          ? cause
          : new StoreError(messageOf(cause), { cause, mayHaveCommitted: isCommit });
      events.emit('outage', error);
      throw error;
    }
  }

  const readInBatch = batchReads((keys) => backend.read(keys));
  const readText: ReadText = (key) => reportFailure(() => readInBatch(key));

  async function update<R>(change: (transaction: Transaction) => Promise<R>): Promise<R> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      // The first retry usually wins, so only later ones wait.
      if (attempt > 1) await sleep(Math.random() * Math.min(2 ** attempt, MAX_BACKOFF_MS));
      const { transaction, toCommit } = beginTransaction(readText);
      const result = await change(transaction);
      const commit = toCommit();
      if (!commit) return result;
      if (await reportFailure(() => backend.commit(commit), { isCommit: true })) {
        if (commit.added.length > 0) events.emit('indexed', commit.added);
        return result;
      }
      events.emit('conflict');
    }
    throw new StoreError(`An update met a conflict ${MAX_ATTEMPTS} times in a row.`);
  }

  return {
    events,
    async get(collection, id) {
      const text = await readText(keyOf(collection, id));
      return text === undefined ? undefined : decode(collection, id, text);
    },
    update: (queueKey, change) => enqueue(queueKey, () => update(change)),
    async range(index, query) {
      checkPage(query);
      return query.limit === 0 ? [] : reportFailure(() => backend.range(index, query));
    },
    count: (index, range = {}) => reportFailure(() => backend.count(index, range)),
    ping: () => reportFailure(() => backend.ping()),
    close: () => backend.close(),
  };
}

/** The backends disagree on what a negative offset means, and a caller's mistake must not count as an outage. */
function checkPage({ limit, offset = 0 }: RangeQuery): void {
  if ([limit, offset].every((number) => Number.isSafeInteger(number) && number >= 0)) return;
  throw new RangeError(`A page needs a whole limit and offset from 0 up, not ${limit} and ${offset}.`);
}
