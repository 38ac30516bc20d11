import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import QuickLRU from 'quick-lru';
import { messageOf } from '../base/message-of.js';
import type { Backend, Commit } from './backend.js';
import { decode, entriesOf, keyOf } from './documents.js';
import { CorruptPageError, InvalidDocumentError, StoreError } from './errors.js';
import { createQueues } from './queues.js';
import { beginTransaction, isComparable, isDamaged, type Load, type Stored } from './transaction.js';
import type { Collection, Damage, RangeQuery, Store, StoreEvents } from './types.js';

const MAX_ATTEMPTS = 25;
const MAX_BACKOFF_MS = 80;
/** About as many documents as a busy bot touches between two presses of one player. */
const WRITES_REMEMBERED = 1000;

export function createStore(backend: Backend): Store {
  const events = new EventEmitter<StoreEvents>();
  const enqueue = createQueues();
  /** Most reads find the very text that this process wrote a moment ago, and need not parse it. */
  const written = new QuickLRU<string, Stored>({ maxSize: WRITES_REMEMBERED });
  const reportedKeys = new Set<string>();
  backend.reportTo?.(events);

  function reportDamage({ key, reason }: Damage): void {
    if (reportedKeys.has(key)) return;
    reportedKeys.add(key);
    events.emit('damage', { key, reason });
  }

  async function reportFailure<R>(call: () => Promise<R>, { isCommit = false } = {}): Promise<R> {
    try {
      return await call();
    } catch (cause) {
      if (cause instanceof CorruptPageError) throw cause;
      const error =
        cause instanceof StoreError
          ? cause
          : new StoreError(messageOf(cause), { cause, mayHaveCommitted: isCommit });
      events.emit('outage', error);
      throw error;
    }
  }

  const load: Load = async <T>(collection: Collection<T>, id: string, key = keyOf(collection, id)) => {
    // No stored key holds a NUL, and Postgres would refuse the keys that are read beside one too.
    const [text] = id.includes('\0') ? [] : await reportFailure(() => backend.read([key]));
    if (text === undefined) return { text, document: undefined };
    const recent = written.peek(key);
    // The key names the collection, whose schema passed this document when it was written.
    if (recent?.text === text) return recent as Stored<T>;
    try {
      return { text, document: decode(collection, id, text) };
    } catch (error) {
      if (!(error instanceof InvalidDocumentError)) throw error;
      reportDamage(error);
      return { text, document: undefined };
    }
  };

  /** Runs `prepare` until the commit that it gives meets no conflict, or until it gives none. */
  async function commitWithRetries<R>(prepare: () => Promise<{ result: R; commit?: Commit }>): Promise<R> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      // The first retry usually wins, so only later ones wait.
      if (attempt > 1) await sleep(Math.random() * Math.min(2 ** attempt, MAX_BACKOFF_MS));
      const { result, commit } = await prepare();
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
    sleepsWhenIdle: backend.sleepsWhenIdle ?? false,
    get: async (collection, id) => (await load(collection, id)).document,
    isDamaged: async (collection, id) => isDamaged(await load(collection, id)),
    update: (queueKey, change) =>
      enqueue(queueKey, () =>
        commitWithRetries(async () => {
          const { transaction, toCommit } = beginTransaction(load, written);
          return { result: await change(transaction), commit: toCommit() };
        }),
      ),
    async range(index, query) {
      checkPage(query);
      return query.limit === 0 ? [] : reportFailure(() => backend.range(index, query));
    },
    count: (index, range = {}) => reportFailure(() => backend.count(index, range)),
    async members(index, { prefix = '', after, limit }) {
      checkPage({ limit });
      const first = after && Buffer.from(after).compare(Buffer.from(prefix)) > 0 ? after : prefix;
      const members = await reportFailure(() => backend.membersFrom(index, first, limit + 1));
      return members.filter((member) => member !== after && member.startsWith(prefix)).slice(0, limit);
    },
    async removeStaleEntry(index, { member, score: listedAt }, collection, id) {
      const key = keyOf(collection, id);
      const wasMissing = await commitWithRetries(async () => {
        const stored = await load(collection, id);
        const entries = stored.document === undefined ? [] : entriesOf(collection, id, stored.document);
        const proper = entries.find((entry) => entry.index === index && entry.member === member);
        const score = await reportFailure(() => backend.scoreOf(index, member, listedAt));
        if (score === undefined || score === proper?.score) return { result: false };
        const commit = {
          expected: new Map(isComparable(stored) ? [[key, stored.text]] : []),
          writes: new Map(),
          // Only the document could say whether the index is ranked, and to assume so does no harm.
          removed: [{ index, member, score, ranked: true }],
          added: proper ? [proper] : [],
        };
        return { result: stored.text === undefined, commit };
      });
      if (wasMissing) reportDamage({ key, reason: 'is missing, though an index listed it' });
    },
    reportMissing: (collection, id) => reportDamage({ key: keyOf(collection, id), reason: 'is missing' }),
    purge: () => reportFailure(async () => backend.purge?.()),
    ping: () => reportFailure(() => backend.ping()),
    close: () => backend.close(),
  };
}

/** The backends disagree on what a negative offset means, and a caller's mistake must not count as an outage. */
function checkPage({ limit, offset = 0 }: RangeQuery): void {
  if ([limit, offset].every((number) => Number.isSafeInteger(number) && number >= 0)) return;
  throw new RangeError(`A page needs a whole limit and offset from 0 up, not ${limit} and ${offset}.`);
}
