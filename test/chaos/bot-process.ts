import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';

export type BotProcess = ReturnType<typeof createBotProcess>;

/** The bot, in a folder with no .env and with none of the developer's settings. All its runs share one log. */
export function createBotProcess(program: string, folder: string, settings: Record<string, string>) {
  const logFile = join(folder, 'bot.log');
  const unaskedExits: string[] = [];
  /** Oldest first. There are two only while a deploy overlaps. */
  const copies = new Set<ChildProcess>();
  process.on('exit', () => {
    for (const copy of copies) copy.kill('SIGKILL');
  });

  function start(): void {
    const log = openSync(logFile, 'a');
    const env = { SystemRoot: process.env.SystemRoot, ...settings };
    const copy = spawn(process.execPath, [program, 'start'], {
      cwd: folder,
      env,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    copies.add(copy);
    copy.on('exit', (status, signal) => {
      if (copies.delete(copy)) unaskedExits.push(`It exited with ${status ?? signal}.`);
    });
  }

  async function end(copy: ChildProcess, signal: NodeJS.Signals): Promise<void> {
    copies.delete(copy);
    if (copy.kill(signal)) await once(copy, 'exit');
  }

  return {
    logFile,
    unaskedExits,
    start,
    kill: async () => void (await Promise.all([...copies].map((copy) => end(copy, 'SIGKILL')))),
    stopOldest: () => end([...copies][0], 'SIGTERM'),
  };
}
