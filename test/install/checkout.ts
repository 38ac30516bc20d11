import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { textOf } from '../../src/sandbox/message.js';
import { discordForCli, READY, winMatch } from '../support/cli-bot.js';
import { freePort, type Launch, launch, ROOT, type Running, scratchFolder } from '../support/process.js';

/** Any attempt to compile fails, since node-gyp finds neither Python nor a compiler. */
const NO_COMPILER = { CC: 'none', CXX: 'none', NODE_GYP_FORCE_PYTHON: 'none' };
const NPM_SETTINGS = { ...NO_COMPILER, npm_config_prefer_offline: 'true' };

/** A repository that holds the working tree as it is now, with nothing installed or built. */
export function freshCheckout(): string {
  const folder = join(scratchFolder(), 'My Bots');
  const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(folder, file));
  }
  git(folder, 'init', '--quiet');
  git(folder, 'add', '--all');
  git(
    folder,
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  return folder;
}

/** Packs what `npm run test:install` has just built, which is far quicker than packing a fresh checkout. */
export function packInto(folder: string): string {
  const [{ filename }] = JSON.parse(npmSync(ROOT, 'pack', '--json', '--pack-destination', folder));
  return join(folder, filename);
}

/** For set-up that several tests share, since `npm` below belongs to one test. */
export function npmSync(cwd: string, ...args: string[]): string {
  const env = { ...process.env, ...NPM_SETTINGS };
  return execFileSync(process.execPath, [npmScript(), ...args], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

function npmScript(): string {
  const script = process.env.npm_execpath;
  if (!script?.endsWith('npm-cli.js')) throw new Error('Run these tests with `npm run test:install`.');
  return script;
}

export function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8' });
}

export function spawnNpm(args: string[], { cwd, env }: Launch): Running {
  const running = launch(process.execPath, [npmScript(), ...args], { cwd, env: { ...NPM_SETTINGS, ...env } });
  // npm cannot pass a SIGKILL on, so that would leave its script running.
  onTestFinished(async () => void (await running.stop('SIGTERM')));
  return running;
}

export async function npm(args: string[], options: Launch) {
  const result = await spawnNpm(args, options).ended;
  expect(result.status, result.stdout + result.stderr).toBe(0);
  return result;
}

/** Plays a match through the bot that `start` starts, then stops it. */
export async function expectBotToPlay(start: (env: Launch['env']) => Running) {
  const { sandbox, env } = await discordForCli();
  const bot = start({ ...env, RPS_TESTING_MODE: 'true' });
  await bot.printed(READY);
  const ann = sandbox.addUser({ name: 'Ann' });
  expect(textOf(await winMatch(sandbox, ann))).toContain('Congratulations! You won!');
  // This draws the score card, whose library and font must have been installed too.
  const score = sandbox.command(ann, sandbox.addPlace(), 'rps score');
  await expect.poll(() => score.original()?.attachments, { timeout: 20_000 }).toHaveLength(1);
  const result = await bot.stop();
  expect(result.stdout).not.toMatch(/"level":[456]0/);
  return result;
}

/** Fetches the demo's page and everything that it links to. */
export async function expectDemoToServe(start: (args: string[]) => Running) {
  const port = await freePort();
  const demo = start(['--port', `${port}`]);
  const [address] = await demo.printed(new RegExp(`http://127\\.0\\.0\\.1:${port}`));
  const page = await (await fetch(address)).text();
  const parts = [...page.matchAll(/(?:src|href)="(\/?[\w./-]+\.(?:js|css))"/g)].map(([, path]) => path);
  expect(parts.length).toBeGreaterThan(0);
  for (const path of parts) expect((await fetch(new URL(path, address))).status, path).toBe(200);
  return demo;
}
