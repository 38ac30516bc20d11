import type { Backend, Commit } from './backend.js';
import { decode, entriesOf, keyOf, validate } from './documents.js';
import { serialize } from './keyv.js';
import type { Collection, IndexEntry, Transaction } from './types.js';

interface Version {
  readonly document: unknown;
  readonly text: string | undefined;
  readonly entries: readonly IndexEntry[];
}

const ABSENT: Version = { document: undefined, text: undefined, entries: [] };

/** One attempt at an update. `toCommit` gives undefined if it wrote nothing. */
export function beginTransaction(read: Backend['read']): {
  transaction: Transaction;
  toCommit(): Commit | undefined;
} {
  const readText = batched(read);
  const loads = new Map<string, Promise<void>>();
  const before = new Map<string, Version>();
  const after = new Map<string, Version>();

  async function load(collection: Collection<unknown>, id: string, key: string): Promise<void> {
    const text = await readText(key);
    const document = text === undefined ? undefined : decode(collection, id, text);
    before.set(
      key,
      text === undefined ? ABSENT : { document, text, entries: entriesOf(collection, id, document) },
    );
  }

  function write(key: string, version: Version): void {
    if (!before.has(key)) throw new Error(`A transaction must read ${key} before it writes it.`);
    after.set(key, version);
  }

  const transaction: Transaction = {
    async get<T>(collection: Collection<T>, id: string) {
      const key = keyOf(collection, id);
      if (!loads.has(key)) loads.set(key, load(collection, id, key));
      await loads.get(key);
      // The key names the collection, whose schema has passed this document.
      return (after.get(key) ?? before.get(key))?.document as T | undefined;
    },
    put(collection, id, value) {
      // An invalid document, once stored, could never be read or replaced.
      const document = validate(collection, id, value);
      const entries = entriesOf(collection, id, document);
      write(keyOf(collection, id), { document, text: serialize(document), entries });
    },
    delete: (collection, id) => write(keyOf(collection, id), ABSENT),
  };

  return { transaction, toCommit: () => (after.size > 0 ? difference(before, after) : undefined) };
}

function difference(before: ReadonlyMap<string, Version>, after: ReadonlyMap<string, Version>): Commit {
  const expected = new Map<string, string | undefined>();
  const writes = new Map<string, string | undefined>();
  const removed: IndexEntry[] = [];
  const added: IndexEntry[] = [];
  for (const [key, old] of before) {
    expected.set(key, old.text);
    const next = after.get(key);
    if (!next || next.text === old.text) continue;
    writes.set(key, next.text);
    removed.push(...without(old.entries, next.entries));
    added.push(...without(next.entries, old.entries));
  }
  return { expected, writes, removed, added };
}

function without(entries: readonly IndexEntry[], others: readonly IndexEntry[]): IndexEntry[] {
  return entries.filter(
    (a) => !others.some((b) => a.score === b.score && a.index === b.index && a.member === b.member),
  );
}

/** Keys asked for together are read in one call. */
function batched(read: Backend['read']): (key: string) => Promise<string | undefined> {
  let batch: { keys: string[]; texts: ReturnType<Backend['read']> } | undefined;
  return async (key) => {
    if (!batch) {
      const keys: string[] = [];
      const texts = Promise.resolve().then(() => {
        batch = undefined;
        return read(keys);
      });
      batch = { keys, texts };
    }
    const position = batch.keys.push(key) - 1;
    return (await batch.texts)[position];
  };
}
