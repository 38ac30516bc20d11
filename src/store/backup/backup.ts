import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { OperatorError } from '../../base/operator-error.js';
import type { FullBackend, Row } from '../backend.js';
import { readRow } from '../documents.js';
import { CorruptPageError, DAMAGE_REMEDY, InvalidDocumentError, noDataAt } from '../errors.js';
import { readUsableState } from '../marker.js';
import { withBackend } from '../open.js';
import type { Collection } from '../types.js';
import { documentLine, headerLine, MAX_LINE_LENGTH, trailerLine } from './format.js';
import type { Job, Outcome } from './job.js';
import { replaceFile } from './replace-file.js';

const SQLITE_SUFFIXES = ['', '-wal', '-shm', '-journal', '-lock'];

/** With `skipDamaged`, a damaged document is named in a notice and left out, instead of failing the backup. */
export function writeBackup(job: Job, { skipDamaged = false } = {}): Promise<Outcome> {
  return withBackend(job.databaseUrl, { create: false }, (backend) => save(backend, job, skipDamaged));
}

async function save(backend: FullBackend, job: Job, skipDamaged: boolean): Promise<Outcome> {
  let documents = 0;

  function linesOf(row: Row): string[] {
    try {
      return [toLine(row, job.collections)];
    } catch (error) {
      if (!(skipDamaged && error instanceof InvalidDocumentError)) throw error;
      job.onNotice?.(`Left out: ${error.message}.`);
      return [];
    }
  }

  /** The marker shares its page with documents, and losing that page must not cost all the others. */
  const checkState = () =>
    readUsableState(backend).catch((error) => {
      if (!(error instanceof CorruptPageError)) throw error;
    });

  async function* chunks(): AsyncIterable<string> {
    yield headerLine(new Date());
    for await (const rows of backend.scan()) {
      const lines = rows.flatMap(linesOf);
      yield lines.join('');
      documents += lines.length;
      job.onProgress?.('Saving', documents);
    }
    // Read again, since a restore may have begun meanwhile.
    if ((await checkState()) === 'new' && documents === 0) throw noDataAt(backend.location);
    yield trailerLine(documents);
  }

  try {
    await checkState();
    const target = checkTarget(job.file, backend.location);
    if (!backend.scansSnapshot) {
      job.onNotice?.(
        'Stop the bot first: a scan of this database is no snapshot, so a match played meanwhile may be saved in part.',
      );
    }
    await replaceFile(target, chunks(), job.isMounted ? [] : ['SIGINT', 'SIGTERM']);
    return { documents, location: backend.location };
  } catch (error) {
    throw describeFailure(error, job.file);
  }
}

function toLine(row: Row, collections: readonly Collection<unknown>[]): string {
  const { collection, id, document } = readRow(row, collections);
  const line = documentLine(collection.name, id, collection.forBackup?.(document) ?? document);
  if (line.length > MAX_LINE_LENGTH) throw new InvalidDocumentError(row[0], 'is too large to be restored');
  return line;
}

/** Gives the path behind any links, so that a link is written through and cannot disguise the database. */
function checkTarget(file: string, location: string): string {
  const target = realPath(resolve(file));
  const refusal = (reason: string) =>
    new OperatorError(`${resolve(file)} ${reason}: name another file, such as backup.jsonl.`);
  if (statSync(target, { throwIfNoEntry: false })?.isFile() === false || /[\\/]$/.test(file))
    throw refusal('is a folder or a device');
  if (basename(target) === '.env') throw refusal('holds the settings');
  if (existsSync(location) && SQLITE_SUFFIXES.some((suffix) => target === realPath(location) + suffix))
    throw refusal('is the database itself');
  return target;
}

function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function describeFailure(error: unknown, file: string): unknown {
  if (error instanceof InvalidDocumentError) {
    return new OperatorError(`No backup was made, as ${error.message}: ${DAMAGE_REMEDY}.`, { cause: error });
  }
  if (error instanceof Error && 'syscall' in error) {
    return new OperatorError(
      `Cannot write ${resolve(file)} (${error.message}): choose a folder that this user can write and that has room.`,
    );
  }
  return error;
}
