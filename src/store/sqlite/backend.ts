import { resolve } from 'node:path';
import { setImmediate as endOfTick } from 'node:timers/promises';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import type { Backend, Commit, Row } from '../backend.js';
import { keyvReader } from '../keyv.js';
import { MARKER_KEY } from '../marker.js';
import { keyvAdapter, prepareRead } from './adapter.js';
import {
  closeDatabase,
  type Database,
  IN_MEMORY,
  inTransaction,
  openDatabase,
  retryWhileLocked,
} from './database.js';
import { prepareIndexes } from './indexes.js';

const SCAN_PAGE = 500;

export async function openSqlite(path: string, options: { create: boolean }): Promise<Backend> {
  const location = path === IN_MEMORY ? path : resolve(path);
  const database = await openDatabase(location, options);
  try {
    return await retryWhileLocked(() => createBackend(database, location));
  } catch (cause) {
    database.close();
    throw new OperatorError(
      `Cannot read the database at ${location} (${messageOf(cause)}): upgrade rps-bot if a newer release wrote it, or else restore a backup to another DATABASE_URL.`,
      { cause },
    );
  }
}

function createBackend(database: Database, location: string): Backend {
  const indexes = prepareIndexes(database);
  const textAt = prepareRead(database);
  const upsert = database.prepare(
    'INSERT INTO documents VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
  );
  const erase = database.prepare('DELETE FROM documents WHERE key = ?');
  const unfinished = new Set<Promise<unknown>>();
  let group: { commits: Commit[]; outcomes: Promise<boolean[]> } | undefined;

  function apply({ expected, writes, removed, added }: Commit): boolean {
    for (const [key, text] of expected) if (textAt(key) !== text) return false;
    for (const [key, text] of writes) {
      if (text === undefined) erase.run(key);
      else upsert.run(key, text);
    }
    for (const entry of removed) indexes.remove(entry);
    for (const entry of added) indexes.add(entry);
    return true;
  }

  const write = <R>(work: () => R): Promise<R> => retryWhileLocked(() => inTransaction(database, work));

  /** The commits of one tick share a SQLite transaction, since starting and ending one is most of the cost. */
  function startGroup(): NonNullable<typeof group> {
    const commits: Commit[] = [];
    const outcomes = endOfTick()
      .then(() => {
        group = undefined;
        return write(() => commits.map(apply));
      })
      .finally(() => unfinished.delete(outcomes));
    unfinished.add(outcomes);
    return { commits, outcomes };
  }

  return {
    location,
    scansSnapshot: true,
    read: keyvReader(keyvAdapter(database)),
    async commit(commit) {
      group ??= startGroup();
      const position = group.commits.push(commit) - 1;
      return (await group.outcomes)[position] === true;
    },
    range: (index, query) => retryWhileLocked(() => indexes.range(index, query)),
    count: (index, range) => retryWhileLocked(() => indexes.count(index, range)),
    // Rewrites the file's header, so that a read-only file or a full disk fails too.
    ping: () => write(() => database.exec('PRAGMA user_version = 0')),
    warnings: async () => [],
    scan: () => scan(database),
    clear: () =>
      write(() => {
        database.prepare('DELETE FROM documents WHERE key <> ?').run(MARKER_KEY);
        database.exec('DELETE FROM entries; DELETE FROM tallies');
      }),
    onDisconnect() {},
    async close() {
      await Promise.allSettled(unfinished);
      closeDatabase(database);
    },
  };
}

/** One read transaction, which in WAL mode sees one moment and holds up no writer. */
async function* scan(database: Database): AsyncIterable<Row[]> {
  const select = database.prepare(
    `SELECT rowid, key, value FROM documents WHERE rowid > ? AND key <> ? ORDER BY rowid LIMIT ${SCAN_PAGE}`,
  );
  database.exec('BEGIN');
  try {
    for (let last = 0; ; ) {
      const rows = await retryWhileLocked(() => select.all(last, MARKER_KEY));
      if (rows.length === 0) return;
      last = rows.at(-1).rowid;
      yield rows.map(({ key, value }) => [key, value]);
    }
  } finally {
    if (database.isTransaction) database.exec('ROLLBACK');
  }
}
