import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { DAY } from '../../base/time.js';
import { type BackupFolder, dayOf, failureFile, listBackups } from './folder.js';

/** Describes the daily backups for `doctor`. If they are failing, it throws an OperatorError with the reason. */
export async function inspectBackups(folder: BackupFolder, warn: (text: string) => void): Promise<string> {
  const [newest] = await checkedBackups(folder);
  const failure = statSync(failureFile(folder), { throwIfNoEntry: false });
  if (failure) {
    // A full disk may have had room for the file, but not for its text.
    const reason = readFileSync(failureFile(folder), 'utf8').trim() || 'The disk was full: make room.';
    throw new OperatorError(`The latest try, at ${failure.mtime.toISOString()}, failed. ${reason}`);
  }
  if (!newest) return `${folder.dir} can be written. The bot makes the first when it starts.`;
  if (!newest.isComplete) warn('The newest leaves out documents that were damaged when it was made.');
  if (newest.day < dayOf(Date.now() - DAY)) {
    warn(`None has been made since ${newest.day}: if the bot has run since then, its log says why.`);
  }
  return `The newest is ${newest.path}.`;
}

async function checkedBackups(folder: BackupFolder): ReturnType<typeof listBackups> {
  try {
    tryWriting(folder.dir);
    return await listBackups(folder, dayOf(Date.now()));
  } catch (error) {
    throw new OperatorError(
      `Cannot write to ${folder.dir} (${messageOf(error)}): set RPS_BACKUP_DIR to a folder that this user can write and that has room.`,
    );
  }
}

/** Leaves nothing behind, not even the folder if it is missing. */
function tryWriting(dir: string): void {
  let existing = dir;
  while (!existsSync(existing) && dirname(existing) !== existing) existing = dirname(existing);
  const trial = mkdtempSync(join(existing, '.rps-bot-'));
  try {
    writeFileSync(join(trial, 'trial'), Buffer.alloc(4096));
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}
