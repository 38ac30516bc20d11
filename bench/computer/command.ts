import type { Command } from 'commander';
import { OperatorError } from '../../src/base/operator-error.js';

export async function runCommand(command: Command): Promise<void> {
  try {
    await command.parseAsync();
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    command.error(error.message);
  }
}
