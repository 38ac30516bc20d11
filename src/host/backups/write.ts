import { statfsSync } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { OperatorError } from '../../base/operator-error.js';
import { MINUTE } from '../../base/time.js';
import { COLLECTIONS } from '../../referee/documents/collections.js';
import { writeBackup } from '../../store/backup/backup.js';
import { InvalidDocumentError } from '../../store/errors.js';
import { type BackupFolder, backupOn, type DailyBackup, listBackups, listPartials } from './folder.js';

/** A partial file that is still being written, perhaps by another bot, changes far more often than this. */
const ABANDONED_AFTER = 10 * MINUTE;

export interface DailyJob {
  readonly databaseUrl: string;
  readonly folder: BackupFolder;
  readonly day: string;
  readonly keep: number;
  /** The backup gives up rather than leave less than this on its disk, which the database may share. */
  readonly spareBytes: number;
}

/** Writes the day's backup, and only then deletes old ones. */
export async function writeDailyBackup(job: DailyJob): Promise<DailyBackup> {
  await removeAbandonedPartials(job.folder);
  const backup = await write(job, { skipDamaged: false }).catch((error) => {
    // One damaged document must not leave all the others without a backup.
    if (error.cause instanceof InvalidDocumentError) return write(job, { skipDamaged: true });
    throw error;
  });
  await removeOldBackups(job);
  return backup;
}

async function write(job: DailyJob, options: { skipDamaged: boolean }): Promise<DailyBackup> {
  const backup = backupOn(job.folder, job.day, !options.skipDamaged);
  const onProgress = (): void => checkRoom(job);
  await writeBackup(
    { databaseUrl: job.databaseUrl, file: backup.path, collections: COLLECTIONS, onProgress },
    options,
  );
  return backup;
}

function checkRoom({ folder, spareBytes }: DailyJob): void {
  const { blocks, bavail, bsize } = statfsSync(folder.dir);
  // Some network drives report no size at all.
  if (blocks === 0 || bavail * bsize >= spareBytes) return;
  throw new OperatorError(
    `The disk that holds ${folder.dir} is nearly full: make room, or set RPS_BACKUP_DIR to a folder on another.`,
  );
}

/** The newest complete backup always stays, because it may hold the last good copy of a damaged document. */
async function removeOldBackups({ folder, day, keep }: DailyJob): Promise<void> {
  const backups = await listBackups(folder, day);
  const newestComplete = backups.find(({ isComplete }) => isComplete);
  for (const backup of backups.slice(keep)) {
    if (backup !== newestComplete) await rm(backup.path, { force: true });
  }
}

async function removeAbandonedPartials(folder: BackupFolder): Promise<void> {
  for (const path of await listPartials(folder)) {
    // Another bot may have just finished it.
    const file = await stat(path).catch(() => undefined);
    if (file && Date.now() - file.mtimeMs > ABANDONED_AFTER) await rm(path, { force: true });
  }
}
