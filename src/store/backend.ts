import type { IndexEntry, RangeQuery, Scored, ScoreRange } from './types.js';

/** In a scan, this stands for the text of a document that lies on a corrupt page. No JSON starts with a NUL. */
export const UNREADABLE = '\0unreadable';

/** Stored texts by key. Undefined stands for a key that is absent. */
type Texts = ReadonlyMap<string, string | undefined>;

/** Applied whole, and only if every `expected` key still holds that text. Removals come before additions. */
export interface Commit {
  readonly expected: Texts;
  readonly writes: Texts;
  readonly removed: readonly IndexEntry[];
  readonly added: readonly IndexEntry[];
}

export type Row = readonly [key: string, text: string];

/** What a database must offer. Each call answers, or fails, within about a second. */
export interface Backend {
  /** Where the data is, fit to print: it holds no credentials. */
  readonly location: string;
  /** Whether `scan` sees one moment, whatever is committed meanwhile. */
  readonly scansSnapshot: boolean;
  read(keys: string[]): Promise<(string | undefined)[]>;
  /** False means a conflict: nothing was written. */
  commit(commit: Commit): Promise<boolean>;
  range(index: string, query: RangeQuery): Promise<Scored[]>;
  count(index: string, range: ScoreRange): Promise<number>;
  /** Members with a score of 0, in byte order, starting at `first`. */
  membersFrom(index: string, first: string, limit: number): Promise<string[]>;
  /** With `expected`, a member at any other score counts as absent. */
  scoreOf(index: string, member: string, expected?: number): Promise<number | undefined>;
  ping(): Promise<void>;
  purge(): Promise<void>;
  /** Shows that a bot has the store open, until `close` or the death of the process. */
  holdForBot(): Promise<void>;
  /** False if a bot holds the store. It first waits a moment for one that is just stopping. */
  holdForRestore(): Promise<boolean>;
  /** Describes each setting of the database that could lose data. */
  warnings(): Promise<string[]>;
  /** Every document once, a page at a time. Nothing else may use this backend until it ends. */
  scan(): AsyncIterable<readonly Row[]>;
  /** Reads the whole database, however long that takes. */
  hasCorruptPages(): Promise<boolean>;
  /** Removes every document and index, and leaves the format marker. */
  clear(): Promise<void>;
  /** A lost connection fails no call, so it is reported here. */
  onDisconnect?(listener: (error: Error) => void): void;
  close(): Promise<void>;
}
