import { statfsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { OperatorError } from '../../base/operator-error.js';
import { COLLECTIONS } from '../../referee/documents/collections.js';
import { writeBackup } from '../../store/backup/backup.js';
import { InvalidDocumentError } from '../../store/errors.js';
import { type BackupFolder, backupOn, type DailyBackup, listAbandoned, listBackups } from './folder.js';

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
  for (const path of await listAbandoned(job.folder, job.day)) await rm(path, { force: true });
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
  await writeBackup({ ...job, file: backup.path, collections: COLLECTIONS, onProgress }, options);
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
