import { constants, setPriority } from 'node:os';
import { answerParent } from '../../base/child.js';
import { writeDailyBackup } from './write.js';

try {
  // On a single core, the bot's presses come first.
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // The bot already runs at a lower priority, which this process has inherited.
}

answerParent(writeDailyBackup);
