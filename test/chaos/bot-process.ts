import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';

export type BotProcess = ReturnType<typeof createBotProcess>;

/** The bot, in a folder with no .env and with none of the developer's settings. All its runs share one log. */
export function createBotProcess(program: string, folder: string, settings: Record<string, string>) {
  const logFile = join(folder, 'bot.log');
  const unaskedExits: string[] = [];
  let child: ChildProcess | undefined;
  process.on('exit', () => child?.kill('SIGKILL'));

  function start(): void {
    const log = openSync(logFile, 'a');
    const env = { SystemRoot: process.env.SystemRoot, ...settings };
    const started = spawn(process.execPath, [program, 'start'], {
      cwd: folder,
      env,
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    child = started.on('exit', (status, signal) => {
      if (child !== started) return;
      unaskedExits.push(`It exited with ${status ?? signal}.`);
      child = undefined;
    });
  }

  async function kill(): Promise<void> {
    const running = child;
    child = undefined;
    if (running?.kill('SIGKILL')) await once(running, 'exit');
  }

  return { logFile, unaskedExits, start, kill };
}
