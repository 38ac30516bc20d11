import { type FileHandle, open, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import type { FullBackend } from '../backend.js';
import { splitKey } from '../documents.js';
import { StoreError } from '../errors.js';
import { trackKeys } from '../key-set.js';
import { changeState, readState } from '../marker.js';
import { withBackend } from '../open.js';
import { IN_MEMORY } from '../sqlite/database.js';
import { serialize } from '../text.js';
import type { IndexEntry } from '../types.js';
import type { Job, Outcome } from './job.js';
import { BadBackup, readBackup } from './read.js';

const DOCUMENTS_PER_COMMIT = 1000;

/** Reads the file twice: once to check all of it, and only then to write. */
export async function restoreBackup(job: Job, { force = false } = {}): Promise<Outcome> {
  const file = await openFile(job.file);
  try {
    const total = await checkAndCount(file, job);
    return await withBackend(job.databaseUrl, {}, async (backend) => {
      await markAsRestoring(backend, force, job);
      await replaceAll(backend, file, total, job);
      return { documents: total, location: backend.location };
    });
  } finally {
    await file.close();
  }
}

async function openFile(path: string): Promise<FileHandle> {
  try {
    if (!(await stat(path)).isFile()) throw new Error('it is a folder, a pipe or a device');
    return await open(path);
  } catch (error) {
    throw new OperatorError(
      `Cannot read ${resolve(path)} (${messageOf(error)}): name a file that "rps-bot backup" wrote.`,
    );
  }
}

async function checkAndCount(file: FileHandle, job: Job): Promise<number> {
  const { size } = await file.stat();
  const isNew = trackKeys();
  let documents = 0;
  try {
    for await (const { line, key } of readBackup(file, job.collections)) {
      if (!isNew(key)) throw new BadBackup(`line ${line.number} repeats ${key}`);
      if (++documents % DOCUMENTS_PER_COMMIT === 0)
        job.onProgress?.('Checking', documents, line.bytesRead / size);
    }
    return documents;
  } catch (error) {
    if (!(error instanceof BadBackup)) throw error;
    throw new OperatorError(`Nothing was restored from ${resolve(job.file)}: ${error.message}.`);
  }
}

/** Until the last document is in, the mark makes the bot and `backup` refuse the store. */
async function markAsRestoring(backend: FullBackend, force: boolean, job: Job): Promise<void> {
  const { location } = backend;
  if (location === IN_MEMORY) {
    throw new OperatorError(
      'A database in memory would forget the restore at once: set DATABASE_URL to a file.',
    );
  }
  const inUse = new OperatorError(
    `A bot or another restore is using the database at ${location}: stop it, then restore again.`,
  );
  if (!backend.holdForRestore) {
    job.onNotice?.('Stop the bot first: a restore cannot tell whether one is using this database.');
  }
  const isInUse = async (): Promise<boolean> => (await backend.holdForRestore?.()) === false;
  if (await isInUse()) throw inUse;
  if (await backend.hasCorruptPages?.()) {
    throw new OperatorError(`The database at ${location} has corrupt pages: set DATABASE_URL to a new one.`);
  }
  const state = await readState(backend);
  if (state !== 'restoring' && !force && (await hasDocuments(backend, job))) {
    throw new OperatorError(
      `The database at ${location} already has data: add --force (in the library, { force: true }) to replace all of it, or restore into a new one.`,
    );
  }
  for (const warning of (await backend.warnings?.()) ?? []) job.onNotice?.(warning);
  if (!(await changeState(backend, state, 'restoring'))) throw inUse;
  // On Redis, a bot may have started just before the mark was made.
  if (!(await isInUse())) return;
  await changeState(backend, 'restoring', state);
  throw inUse;
}

async function hasDocuments(backend: FullBackend, { collections }: Job): Promise<boolean> {
  const ignored = collections.filter(({ isBookkeeping }) => isBookkeeping).map(({ name }) => name);
  for await (const rows of backend.scan())
    if (rows.some(([key]) => !ignored.includes(splitKey(key).name))) return true;
  return false;
}

async function replaceAll(backend: FullBackend, file: FileHandle, total: number, job: Job): Promise<void> {
  const unfinished = (reason: string) =>
    new OperatorError(
      `The restore into ${backend.location} is unfinished (${reason}): put that right, then restore again.`,
    );
  let writes = new Map<string, string>();
  let added: IndexEntry[] = [];
  let documents = 0;

  async function flush(): Promise<void> {
    const expected = new Map([...writes.keys()].map((key) => [key, undefined]));
    if (!(await backend.commit({ expected, writes, removed: [], added })))
      throw unfinished('a bot is writing to it');
    documents += writes.size;
    writes = new Map();
    added = [];
    job.onProgress?.('Restoring', documents, documents / total);
  }

  try {
    await backend.clear();
    for await (const { key, document, entries } of readBackup(file, job.collections)) {
      writes.set(key, serialize(document));
      added.push(...entries);
      if (writes.size === DOCUMENTS_PER_COMMIT) await flush();
    }
    if (writes.size > 0) await flush();
    if (!(await changeState(backend, 'restoring', 'ready')))
      throw unfinished('another restore ran beside it');
  } catch (error) {
    if (error instanceof BadBackup) throw unfinished('the file changed meanwhile');
    throw error instanceof StoreError ? unfinished(error.message) : error;
  }
}
