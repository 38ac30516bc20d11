import { tryWriting } from '../../base/folders.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { DAY } from '../../base/time.js';
import { type BackupFolder, type DailyBackup, dayOf, listBackups } from './folder.js';

/** Describes the daily backups for `doctor`. It throws an OperatorError if their folder cannot be written. */
export async function inspectBackups(folder: BackupFolder, warn: (text: string) => void): Promise<string> {
  const [newest] = await listIfWritable(folder);
  if (!newest) return `${folder.dir} can be written. The bot makes the first when it starts.`;
  if (!newest.isComplete) warn('The newest leaves out documents that were damaged when it was made.');
  if (newest.day < dayOf(Date.now() - DAY)) {
    warn(`None has been made since ${newest.day}: if the bot has run since then, its log says why.`);
  }
  return `The newest is ${newest.path}.`;
}

async function listIfWritable(folder: BackupFolder): Promise<DailyBackup[]> {
  try {
    tryWriting(folder.dir);
    return await listBackups(folder, dayOf(Date.now()));
  } catch (error) {
    throw new OperatorError(
      `Cannot write to ${folder.dir} (${messageOf(error)}): set RPS_BACKUP_DIR to a folder that this user can write and that has room.`,
    );
  }
}
