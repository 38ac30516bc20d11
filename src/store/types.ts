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
  indexes(document: T, id: string): readonly IndexEntry[];
  /** The document without its secrets. */
  forBackup?(document: T): T;
}

export interface Reader {
  /** Undefined means that there is no such document. A read that fails throws. */
  get<T>(collection: Collection<T>, id: string): Promise<T | undefined>;
}

/** A transaction reads its own writes, and may write only what it has read. */
export interface Transaction extends Reader {
  put<T>(collection: Collection<T>, id: string, document: T): void;
  delete<T>(collection: Collection<T>, id: string): void;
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

export interface StoreEvents {
  /** A commit of this process added or moved these entries. */
  indexed: [entries: readonly IndexEntry[]];
  conflict: [];
  /** The backend failed a call or lost its connection. */
  outage: [error: Error];
}

export interface Store extends Reader {
  /**
   * Commits all that `change` wrote, or nothing, provided that nothing it read has changed meanwhile;
   * else runs it again. So `change` must have no other effect. Within a process, updates that name
   * the same `queueKey`, such as a game's id, run one after another instead of conflicting.
   */
  update<R>(queueKey: string, change: (transaction: Transaction) => Promise<R>): Promise<R>;
  range(index: string, query: RangeQuery): Promise<Scored[]>;
  count(index: string, range?: ScoreRange): Promise<number>;
  /** Resolves if the store can be written just now. */
  ping(): Promise<void>;
  close(): Promise<void>;
  readonly events: EventEmitter<StoreEvents>;
}
