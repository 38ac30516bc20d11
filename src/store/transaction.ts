import type { Commit } from './backend.js';
import type { ReadText } from './batch.js';
import { decode, entriesOf, keyOf, validate } from './documents.js';
import { serialize } from './keyv.js';
import type { Collection, IndexEntry, Transaction } from './types.js';

/** A document as it was read, and as the transaction has left it. Undefined stands for one that is absent. */
interface Draft {
  readonly collection: Collection<unknown>;
  readonly id: string;
  readonly text: string | undefined;
  readonly before: unknown;
  after: unknown;
}

/** One attempt at an update. `toCommit` gives undefined if it wrote nothing. */
export function beginTransaction(readText: ReadText): {
  transaction: Transaction;
  toCommit(): Commit | undefined;
} {
  const loads = new Map<string, Promise<Draft>>();
  const drafts = new Map<string, Draft>();
  let hasWritten = false;

  async function load(collection: Collection<unknown>, id: string, key: string): Promise<Draft> {
    const text = await readText(key);
    const before = text === undefined ? undefined : decode(collection, id, text);
    const draft = { collection, id, text, before, after: before };
    drafts.set(key, draft);
    return draft;
  }

  function write(key: string, document: unknown): void {
    const draft = drafts.get(key);
    if (!draft) throw new Error(`A transaction must read ${key} before it writes it.`);
    draft.after = document;
    hasWritten = true;
  }

  const transaction: Transaction = {
    async get<T>(collection: Collection<T>, id: string) {
      const key = keyOf(collection, id);
      const loading = loads.get(key) ?? load(collection, id, key);
      loads.set(key, loading);
      // The key names the collection, whose schema has passed this document.
      return (await loading).after as T | undefined;
    },
    // An invalid document, once stored, could never be read or replaced.
    put: (collection, id, value) => write(keyOf(collection, id), validate(collection, id, value)),
    delete: (collection, id) => write(keyOf(collection, id), undefined),
  };

  return { transaction, toCommit: () => (hasWritten ? difference(drafts) : undefined) };
}

function difference(drafts: ReadonlyMap<string, Draft>): Commit {
  const expected = new Map<string, string | undefined>();
  const writes = new Map<string, string | undefined>();
  const removed: IndexEntry[] = [];
  const added: IndexEntry[] = [];
  for (const [key, { collection, id, text, before, after }] of drafts) {
    expected.set(key, text);
    if (after === before) continue;
    const nextText = after === undefined ? undefined : serialize(after);
    if (nextText === text) continue;
    writes.set(key, nextText);
    const old = before === undefined ? [] : entriesOf(collection, id, before);
    const next = after === undefined ? [] : entriesOf(collection, id, after);
    removed.push(...without(old, next));
    added.push(...without(next, old));
  }
  return { expected, writes, removed, added };
}

function without(entries: readonly IndexEntry[], others: readonly IndexEntry[]): IndexEntry[] {
  const identify = ({ index, member, score }: IndexEntry) => `${index}\0${member}\0${score}`;
  const excluded = new Set(others.map(identify));
  return entries.filter((entry) => !excluded.has(identify(entry)));
}
