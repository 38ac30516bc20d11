import type { EventEmitter } from 'node:events';
import DataLoader from 'dataloader';
import type { IndexEntry, RangeQuery, Scored, ScoreRange, StoreEvents } from './types.js';

/** In a scan, this stands for the text of a document that lies on a corrupt page. No JSON starts with a NUL. */
export const UNREADABLE = '\0unreadable';

/** Stored texts by key. Undefined stands for a key that is absent. */
export type Texts = ReadonlyMap<string, string | undefined>;

/** Applied whole, and only if every `expected` key still holds that text. Removals come before additions. */
export interface Commit {
  readonly expected: Texts;
  readonly writes: Texts;
  readonly removed: readonly IndexEntry[];
  readonly added: readonly IndexEntry[];
}

export type Row = readonly [key: string, text: string];

/** What play needs of a database. Each call answers, or fails, within about a second. */
export interface Backend {
  /** See `Store.sleepsWhenIdle`. */
  readonly sleepsWhenIdle?: boolean;
  read(keys: string[]): Promise<(string | undefined)[]>;
  /** False means a conflict: nothing was written. */
  commit(commit: Commit): Promise<boolean>;
  range(index: string, query: RangeQuery): Promise<Scored[]>;
  count(index: string, range: ScoreRange): Promise<number>;
  /** Members with a score of 0, in byte order, starting at `first`. */
  membersFrom(index: string, first: string, limit: number): Promise<string[]>;
  /** With `expected`, a member at any other score counts as absent. */
  scoreOf(index: string, member: string, expected?: number): Promise<number | undefined>;
  /** It writes, so that a read-only database or a full disk fails too. */
  ping(): Promise<void>;
  purge?(): Promise<void>;
  /** For what fails no call, such as a lost connection. */
  reportTo?(events: EventEmitter<StoreEvents>): void;
  close(): Promise<void>;
}

/** What only a start, `doctor`, a backup or a restore needs. */
interface Maintenance {
  /** Where the data is, fit to print: it holds no password. */
  readonly location: string;
  /** Whether `scan` sees one moment, whatever is committed meanwhile. */
  readonly scansSnapshot: boolean;
  /** Every document once, a page at a time. Nothing else may use this backend until it ends. */
  scan(): AsyncIterable<readonly Row[]>;
  /** Removes every document and index, and leaves the format marker. */
  clear(): Promise<void>;
  /** Shows that a bot has the store open, until `close` or the death of the process. */
  holdForBot?(): Promise<void>;
  /** False if a bot holds the store. It first waits a moment for one that is just stopping. */
  holdForRestore?(): Promise<boolean>;
  /** Describes each setting of the database that could lose data. */
  warnings?(): Promise<string[]>;
  /** Reads the whole database, however long that takes. */
  hasCorruptPages?(): Promise<boolean>;
  /** A sentence with the cause of a failed call and its remedy, if the backend knows better than the usual one. */
  explain?(error: Error): string | undefined;
}

export interface FullBackend extends Backend, Maintenance {}

export interface BackendOptions {
  /** False refuses a database that the bot has not created yet. */
  readonly create?: boolean;
  /** How long a server may take over a call. The default is short enough to answer a button press in time. */
  readonly timeoutMs?: number;
}

/** A commit that expects nothing and changes no index. */
export function plainWrites(writes: Iterable<readonly [key: string, text: string | undefined]>): Commit {
  return { expected: new Map(), writes: new Map(writes), removed: [], added: [] };
}

/** Makes the reads of one tick share a round trip. */
export function readTogether(read: Backend['read']): Backend['read'] {
  const texts = new DataLoader((keys: readonly string[]) => read([...keys]), { cache: false });
  return (keys) => Promise.all(keys.map((key) => texts.load(key)));
}

/** Pairs keys with what a read of them gave, and leaves out those that are absent. */
export function rowsOf(keys: readonly string[], texts: readonly (string | undefined)[]): Row[] {
  return keys.flatMap((key, position): Row[] =>
    texts[position] === undefined ? [] : [[key, texts[position]]],
  );
}
