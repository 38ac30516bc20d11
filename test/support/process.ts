import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/bin/rps-bot.js');

/** The developer's own settings, and npm's, never reach a child. */
const OURS =
  /^(DISCORD_|DATABASE_URL$|RPS_|LOG_LEVEL$|PORT$|NODE_ENV$|npm_(lifecycle|package|command|config_(local_)?prefix))/;

export interface Launch {
  readonly env?: Record<string, string | undefined>;
  /** By default a new, empty folder: no .env and no data. */
  readonly cwd?: string;
}

export interface Result {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Result>;
  /** Waits for the pattern on stdout or stderr. Fails, with the output, if the process ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<Result>;
}

/** Runs the built `rps-bot` to its end. */
export function runCli(
  args: readonly string[],
  options: Launch & { input?: string | Buffer } = {},
): Promise<Result> {
  const { child, ended } = spawnCli(args, options);
  child.stdin.end(options.input);
  return ended;
}

/** Starts the built `rps-bot`. */
export function spawnCli(args: readonly string[], options: Launch = {}): Running {
  return launch(process.execPath, [CLI, ...args], options);
}

/** Starts a program, which is killed when the test ends. */
export function launch(
  program: string,
  args: readonly string[],
  { env, cwd = scratchFolder() }: Launch = {},
): Running {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name)));
  if (env?.DISCORD_TOKEN && !env.DISCORD_API_URL)
    throw new Error('A token needs a sandbox in DISCORD_API_URL.');
  const child = spawn(program, args, { cwd, env: { ...inherited, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
      child.emit('output');
    });
  }
  // A game that is over reads no more.
  child.stdin.on('error', () => {});
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));

  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }
  onTestFinished(async () => void (await stop('SIGKILL')));

  async function printed(pattern: RegExp) {
    for (let over = false; ; ) {
      const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
      if (match) return match;
      if (over) throw new Error(`Ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
      over = await Promise.race([once(child, 'output').then(() => false), ended.then(() => true)]);
    }
  }
  return { child, ended, printed, stop };
}

/** An empty folder, removed when the test ends. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(realpathSync(tmpdir()), 'rps-bot-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A loopback port that stays taken until `release`, or the end of the test. */
export async function holdPort(): Promise<{ port: number; release(): Promise<void> }> {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const release = () => new Promise<void>((resolve) => server.close(() => resolve()));
  onTestFinished(release);
  return { port: (server.address() as AddressInfo).port, release };
}

export async function freePort(): Promise<number> {
  const { port, release } = await holdPort();
  await release();
  return port;
}
