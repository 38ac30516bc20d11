// The folder is the only record of the daily backups, so a restarted bot, a second bot and `doctor` all agree.
import { hash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';

export interface BackupFolder {
  readonly dir: string;
  /** How the name of each of this database's files starts. */
  readonly prefix: string;
}

export interface DailyBackup {
  readonly path: string;
  /** The date in UTC, such as 2026-01-31. */
  readonly day: string;
  /** False if damaged documents were left out. */
  readonly isComplete: boolean;
}

const BACKUP = /^(\d{4}-\d\d-\d\d)(-incomplete)?\.jsonl$/;
const PARTIAL = /^\d{4}-\d\d-\d\d(-incomplete)?\.jsonl\.[\da-f]{8}\.partial$/;

/** Names hold a hash of the location, so that a bot started on the wrong database deletes no backup of the right one. */
export function backupFolder(dir: string, databaseLocation: string): BackupFolder {
  return { dir: resolve(dir), prefix: `rps-bot-${hash('sha256', databaseLocation).slice(0, 8)}-` };
}

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function backupOn({ dir, prefix }: BackupFolder, day: string, isComplete: boolean): DailyBackup {
  return { path: join(dir, `${prefix}${day}${isComplete ? '' : '-incomplete'}.jsonl`), day, isComplete };
}

/** Newest first. A file that is dated after `today`, by a clock that was wrong, must not pass for the newest. */
export async function listBackups(folder: BackupFolder, today: string): Promise<DailyBackup[]> {
  return (await ownNames(folder))
    .flatMap((name) => {
      const [, day, incomplete] = BACKUP.exec(name) ?? [];
      return day && day <= today ? backupOn(folder, day, !incomplete) : [];
    })
    .reverse();
}

/** The paths of the partial files of days before `today`, whose writer was killed. */
export async function listAbandoned(folder: BackupFolder, today: string): Promise<string[]> {
  const names = (await ownNames(folder)).filter((name) => PARTIAL.test(name) && name < today);
  return names.map((name) => join(folder.dir, folder.prefix + name));
}

/** The names of this database's files, sorted and without their prefix. */
async function ownNames({ dir, prefix }: BackupFolder): Promise<string[]> {
  const entries = await readdir(dir, { withFileTypes: true }).catch((error) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  return entries
    .filter((entry) => entry.isFile() && entry.name.startsWith(prefix))
    .map(({ name }) => name.slice(prefix.length))
    .sort();
}
