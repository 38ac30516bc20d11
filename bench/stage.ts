// A program under measure, in a process of its own, with a sandbox of its own in this one.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commands } from '../commands/index.js';
import type { Message } from '../src/sandbox/message.js';
import { type Sandbox, startSandbox } from '../src/sandbox/sandbox.js';
import { startPostgres } from '../test/support/postgres.js';

const BOT = new URL('../dist/bin/rps-bot.js', import.meta.url);
const BARE_BOT = new URL('bare-bot.mjs', import.meta.url);
const KEYV_BOT = new URL('keyv-bot.mjs', import.meta.url);
const GAUGE = new URL('gauge.mjs', import.meta.url);

export interface Usage {
  /** Of all its threads, in the kernel too. */
  readonly cpuMs: number;
  /** Resident. */
  readonly megabytes: number;
}

export interface Stage {
  readonly sandbox: Sandbox;
  readonly pid: number | undefined;
  usage(): Promise<Usage>;
  /** Ends the process, and leaves the sandbox running. */
  stop(): Promise<void>;
}

const cleanUps: (() => unknown)[] = [];

export function atEndOfPart(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export async function endPart(): Promise<void> {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  atEndOfPart(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function newDatabase(): string {
  return `sqlite://${join(scratchFolder(), 'rps.db')}`;
}

export async function newPostgres(): Promise<string> {
  const postgres = await startPostgres({ durable: true });
  atEndOfPart(postgres.stop);
  return postgres.url;
}

export async function newSandbox(keep = 1000): Promise<Sandbox> {
  const sandbox = await startSandbox({ keep, commands: commands.map(({ definition }) => definition) });
  atEndOfPart(sandbox.stop);
  return sandbox;
}

/** The rate limit stays on, so that it is paid for, but far above what these tireless players reach. */
export function startBot(sandbox: Sandbox, databaseUrl: string, env = {}, program = BOT): Promise<Stage> {
  return start(sandbox, program, ['start'], {
    DATABASE_URL: databaseUrl,
    LOG_LEVEL: 'warn',
    RPS_RATE_LIMIT: '1000000',
    ...env,
  });
}

/** Its fixed messages are the four boards of a real duel. */
export function startBareBot(sandbox: Sandbox, boards: readonly Message[]): Promise<Stage> {
  return start(sandbox, BARE_BOT, [], { BOARDS: JSON.stringify(boards.map(({ components }) => components)) });
}

export function startKeyvBot(sandbox: Sandbox, place: string): Promise<Stage> {
  return start(sandbox, KEYV_BOT, [], { KEYV_AT: place });
}

async function start(sandbox: Sandbox, program: URL, args: string[], env: object): Promise<Stage> {
  const child = fork(program, args, {
    cwd: scratchFolder(),
    env: { ...env, DISCORD_TOKEN: sandbox.token, DISCORD_API_URL: sandbox.apiUrl },
    execArgv: ['--import', GAUGE.href],
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const exited = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill();
    await exited;
  }
  atEndOfPart(stop);

  let log = '';
  await new Promise<void>((resolve, reject) => {
    void exited.then(() => reject(new Error(`${program} ended before it was ready:\n${log}`)));
    child.stdout?.on('data', (text) => {
      // Whatever it logs once it is ready is a fault.
      if (log.includes('Ready.')) process.stderr.write(text);
      else log += text;
      if (log.includes('Ready.')) resolve();
    });
  });

  async function usage(): Promise<Usage> {
    child.send('usage');
    const [answer] = await once(child, 'message');
    return answer;
  }
  return { sandbox, pid: child.pid, usage, stop };
}
