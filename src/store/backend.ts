import type { IndexEntry, RangeQuery, Scored, ScoreRange } from './types.js';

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

/** What a database must offer. Each call answers, or fails with a StoreError, within about a second. */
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
  ping(): Promise<void>;
  /** Describes each setting of the database that could lose data. */
  warnings(): Promise<string[]>;
  /** Every document once, a page at a time. Nothing else may use this backend until it ends. */
  scan(): AsyncIterable<readonly Row[]>;
  /** Removes every document and index, and leaves the format marker. */
  clear(): Promise<void>;
  onDisconnect(listener: (error: Error) => void): void;
  close(): Promise<void>;
}
