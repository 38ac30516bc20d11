import type { Commit } from './backend.js';
import { entriesOf, keyOf, validate } from './documents.js';
import { serialize } from './text.js';
import type { Collection, IndexEntry, Transaction } from './types.js';

/** What a read found. A text without a document is a damaged one. */
export interface Stored<T = unknown> {
  readonly text: string | undefined;
  readonly document: T | undefined;
  /** The document's index entries, if they have been worked out already. */
  readonly entries?: readonly IndexEntry[];
}

export type Load = <T>(collection: Collection<T>, id: string, key?: string) => Promise<Stored<T>>;

/** A document as it was read, and as the transaction has left it. */
interface Draft {
  readonly collection: Collection<unknown>;
  readonly id: string;
  readonly before: Stored;
  after: unknown;
  isDamaged: boolean;
}

export const isDamaged = ({ text, document }: Stored): boolean =>
  text !== undefined && document === undefined;

/** False if a commit could never find the text unchanged: it had bytes that are not UTF-8. */
export function isComparable(stored: Stored): boolean {
  return !isDamaged(stored) || !stored.text?.includes('\ufffd');
}

/** One attempt at an update. `toCommit` gives undefined if it wrote nothing, and adds its documents to `written`. */
export function beginTransaction(
  load: Load,
  written: Map<string, Stored>,
): { transaction: Transaction; toCommit(): Commit | undefined } {
  const loads = new Map<string, Promise<Draft>>();
  const drafts = new Map<string, Draft>();
  let hasWritten = false;

  function read(collection: Collection<unknown>, id: string): Promise<Draft> {
    const key = keyOf(collection, id);
    const loading =
      loads.get(key) ??
      load(collection, id, key).then((before) => {
        const draft = { collection, id, before, after: before.document, isDamaged: isDamaged(before) };
        drafts.set(key, draft);
        return draft;
      });
    loads.set(key, loading);
    return loading;
  }

  function write(key: string, document: unknown): void {
    const draft = drafts.get(key);
    if (!draft) throw new Error(`A transaction must read ${key} before it writes it.`);
    if (draft.isDamaged) return;
    draft.after = document;
    hasWritten = true;
  }

  const transaction: Transaction = {
    // The key names the collection, whose schema has passed this document.
    get: <T>(collection: Collection<T>, id: string) =>
      read(collection, id).then(({ after }) => after as T | undefined),
    isDamaged: async (collection, id) => (await read(collection, id)).isDamaged,
    put: (collection, id, value) => write(keyOf(collection, id), validate(collection, id, value)),
    delete: (collection, id) => write(keyOf(collection, id), undefined),
    async discard(collection, id) {
      const key = keyOf(collection, id);
      const draft = drafts.get(key) ?? (await read(collection, id));
      draft.isDamaged = false;
      write(key, undefined);
    },
  };

  return { transaction, toCommit: () => (hasWritten ? difference(drafts, written) : undefined) };
}

function difference(drafts: ReadonlyMap<string, Draft>, written: Map<string, Stored>): Commit {
  const expected = new Map<string, string | undefined>();
  const writes = new Map<string, string | undefined>();
  const removed: IndexEntry[] = [];
  const added: IndexEntry[] = [];
  for (const [key, { collection, id, before, after, isDamaged }] of drafts) {
    if (isComparable(before)) expected.set(key, before.text);
    if (isDamaged || (after !== undefined && after === before.document)) continue;
    const text = after === undefined ? undefined : serialize(after);
    if (text === before.text) continue;
    writes.set(key, text);
    const old =
      before.entries ?? (before.document === undefined ? [] : entriesOf(collection, id, before.document));
    const next = after === undefined ? [] : entriesOf(collection, id, after);
    if (text === undefined) written.delete(key);
    else written.set(key, { text, document: after, entries: next });
    removed.push(...without(old, next));
    added.push(...without(next, old));
  }
  return { expected, writes, removed, added };
}

function without(entries: readonly IndexEntry[], others: readonly IndexEntry[]): IndexEntry[] {
  // Most entries keep their position in the list, which spares a search.
  return entries.filter(
    (entry, position) => !isSame(entry, others[position]) && !others.some((other) => isSame(entry, other)),
  );
}

function isSame(entry: IndexEntry, other: IndexEntry | undefined): boolean {
  return entry.score === other?.score && entry.index === other.index && entry.member === other.member;
}
