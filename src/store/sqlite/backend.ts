import { resolve } from 'node:path';
import DataLoader from 'dataloader';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import type { BackendOptions, Commit, FullBackend } from '../backend.js';
import { CorruptPageError } from '../errors.js';
import { MARKER_KEY } from '../marker.js';
import {
  type Database,
  emptyLog,
  IN_MEMORY,
  inTransaction,
  openDatabase,
  retryWhileLocked,
  rewriteHeader,
  unlessCorrupt,
} from './database.js';
import { prepareDocuments } from './documents.js';
import { prepareIndexes } from './indexes.js';
import { takeLock } from './lock.js';
import { isVacuumDue, purge, vacuum } from './purge.js';
import { scanDocuments } from './scan.js';

export async function openSqlite(path: string, { create = true }: BackendOptions): Promise<FullBackend> {
  const location = path === IN_MEMORY ? path : resolve(path);
  const database = await openDatabase(location, { create });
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

function createBackend(database: Database, location: string): FullBackend {
  const indexes = prepareIndexes(database);
  const documents = prepareDocuments(database);
  let lock: Database | undefined;

  function apply({ expected, writes, removed, added }: Commit): boolean {
    for (const [key, text] of expected) if (documents.get(key) !== text) return false;
    for (const [key, text] of writes) documents.set(key, text);
    for (const entry of removed) indexes.remove(entry);
    for (const entry of added) indexes.add(entry);
    return true;
  }

  function write<R>(work: () => R): Promise<R> {
    function catchUpAndWork(): R {
      documents.catchUp();
      return work();
    }
    return retryWhileLocked(() => inTransaction(database, catchUpAndWork, documents.forget));
  }

  async function applyTogether(commits: readonly Commit[]): Promise<(boolean | Error)[]> {
    try {
      return await write(() => commits.map(apply));
    } catch (error) {
      if (!(error instanceof CorruptPageError)) throw error;
      // Only a commit that needs the corrupt page may fail, so each is tried again by itself.
      return Promise.all(commits.map((commit) => write(() => apply(commit)).catch((failure) => failure)));
    }
  }

  /** The commits of one tick share a SQLite transaction, since starting and ending one is most of the cost. */
  const commits = new DataLoader(applyTogether, { cache: false, batchScheduleFn: setImmediate });

  return {
    location,
    scansSnapshot: true,
    read: (keys) => retryWhileLocked(() => keys.map(documents.get)),
    commit: (commit) => commits.load(commit),
    range: (index, page) => retryWhileLocked(() => indexes.range(index, page)),
    count: (index, range) => retryWhileLocked(() => indexes.count(index, range)),
    membersFrom: (index, first, limit) => retryWhileLocked(() => indexes.membersFrom(index, first, limit)),
    scoreOf: (index, member, expected) => retryWhileLocked(() => indexes.scoreOf(index, member, expected)),
    ping: () => retryWhileLocked(() => rewriteHeader(database)),
    purge: () => retryWhileLocked(() => purge(database)),
    async holdForBot() {
      // VACUUM would lock out a bot that is already running, so it waits for a start that has the file alone.
      const isDue = await retryWhileLocked(() => isVacuumDue(database));
      const alone = isDue ? await takeLock(location, 'exclusive') : undefined;
      alone?.close();
      lock = await takeLock(location, 'shared');
      if (!lock)
        throw new OperatorError(`A restore into ${location} (DATABASE_URL) is running: wait for it.`);
      if (alone) vacuum(database);
    },
    async holdForRestore() {
      lock ??= await takeLock(location, 'exclusive');
      return lock !== undefined;
    },
    scan: () => scanDocuments(database),
    hasCorruptPages: () =>
      retryWhileLocked(() =>
        unlessCorrupt(() => database.prepare('PRAGMA quick_check(1)').get().quick_check !== 'ok', true),
      ),
    clear: () =>
      write(() => {
        database.prepare('DELETE FROM documents WHERE key <> ?').run(MARKER_KEY);
        database.exec('DELETE FROM entries; DELETE FROM tallies');
        documents.forget();
      }),
    async close() {
      if (!database.isOpen) return;
      // SQLite would do this by itself, but the driver lets go of the file only once its statements are collected.
      emptyLog(database);
      database.close();
      lock?.close();
    },
  };
}
