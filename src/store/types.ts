import type { EventEmitter } from 'node:events';
import type { ZodType } from 'zod';

/**
 * A document's place in an ordered index. Scores are safe integers; equal scores order by member.
 * Within an index, a member belongs to one document and has one score.
 */
export interface IndexEntry {
  readonly index: string;
  readonly member: string;
  readonly score: number;
  /** Set on every entry of a leaderboard-like index, where counting and skipping must be quick at any size. */
  readonly ranked?: boolean;
}

/** One kind of document. Its index entries follow from it alone, so every index can be rebuilt. */
export interface Collection<T> {
  readonly name: string;
  readonly schema: ZodType<T>;
  /** A backup may hold only ids that match this. None may hold a `/`, which separates the parts of a member. */
  readonly idPattern?: RegExp;
  /** Set if a bot writes this just by starting. A database with nothing else counts as empty for a restore. */
  readonly isBookkeeping?: boolean;
  indexes(document: T, id: string): readonly IndexEntry[];
  /** The document without its secrets. */
  forBackup?(document: T): T;
}

export interface Reader {
  /** Undefined means that the document is missing or damaged. A read that fails throws. */
  get<T>(collection: Collection<T>, id: string): Promise<T | undefined>;
  /** True if what is stored is not JSON, or fails its schema. */
  isDamaged(collection: Collection<unknown>, id: string): Promise<boolean>;
}

/**
 * A transaction reads its own writes, and may write only what it has read. `put` and `delete` do nothing to a
 * damaged document, which is left for the operator, while the rest of the commit goes through.
 */
export interface Transaction extends Reader {
  put<T>(collection: Collection<T>, id: string, document: T): void;
  delete<T>(collection: Collection<T>, id: string): void;
  /**
   * Reads the document if need be, and deletes it even if it is damaged.
   * A damaged document's index entries cannot be worked out, so they stay for `removeStaleEntry`.
   */
  discard(collection: Collection<unknown>, id: string): Promise<void>;
}

/** Both ends are included. */
export interface ScoreRange {
  readonly min?: number;
  readonly max?: number;
}

export interface RangeQuery extends ScoreRange {
  readonly limit: number;
  readonly offset?: number;
  readonly descending?: boolean;
}

export interface Scored {
  readonly member: string;
  readonly score: number;
}

/** Give the score if it is known, since SQLite must otherwise look through the whole index for the member. */
interface Listed {
  readonly member: string;
  readonly score?: number;
}

interface MembersQuery {
  readonly prefix?: string;
  /** The last member of the previous page. */
  readonly after?: string;
  readonly limit: number;
}

export interface Damage {
  readonly key: string;
  /** Continues a sentence that starts with the key. It never quotes what is stored. */
  readonly reason: string;
}

export interface StoreEvents {
  /** A commit of this process added or moved these entries. */
  indexed: [entries: readonly IndexEntry[]];
  conflict: [];
  /** The backend failed a call or lost its connection. */
  outage: [error: Error];
  /** Something that the operator should mend, though no call has failed. */
  warning: [sentence: string];
  /** Emitted once for each key while the store is open. */
  damage: [damage: Damage];
}

export interface Store extends Reader {
  /** True for a kind of database that is billed for the time that it is awake, and which any query wakes. */
  readonly sleepsWhenIdle: boolean;
  /**
   * Commits all that `change` wrote, or nothing, provided that nothing it read has changed meanwhile;
   * else runs it again. So `change` must have no other effect. Within a process, updates that name
   * the same `queueKey`, such as a game's id, run one after another instead of conflicting.
   */
  update<R>(queueKey: string, change: (transaction: Transaction) => Promise<R>): Promise<R>;
  range(index: string, query: RangeQuery): Promise<Scored[]>;
  count(index: string, range?: ScoreRange): Promise<number>;
  /** Members in byte order, from an index whose scores are all 0. Every page is as quick as the first. */
  members(index: string, query: MembersQuery): Promise<string[]>;
  /** Removes an index entry, unless the document is there, is valid and has that entry. */
  removeStaleEntry(index: string, entry: Listed, collection: Collection<unknown>, id: string): Promise<void>;
  /** Reports as `damage` a document that another one refers to, but which is not there. */
  reportMissing(collection: Collection<unknown>, id: string): void;
  /** Call this after an erasure, to remove what deleted documents have left in SQLite's files or in the journal. */
  purge(): Promise<void>;
  /** Resolves if the store can be written just now. */
  ping(): Promise<void>;
  close(): Promise<void>;
  readonly events: EventEmitter<StoreEvents>;
}
