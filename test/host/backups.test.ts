import { spawn } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR } from '../../src/base/time.js';
import { backupFolder, dayOf } from '../../src/host/backups/folder.js';
import { inspectBackups } from '../../src/host/backups/inspect.js';
import { scheduleBackups } from '../../src/host/backups/schedule.js';
import { writeDailyBackup } from '../../src/host/backups/write.js';
import { writeRaw } from '../store/fixtures.js';
import { discordForCli } from '../support/cli-bot.js';
import { CLI, runCli, scratchFolder, spawnCli } from '../support/process.js';

/** A database with games and records in it, and an empty folder for its backups. */
function setUp() {
  const database = join(scratchFolder(), 'rps.db');
  copyFileSync('test/fixtures/format-1/store.db', database);
  const databaseUrl = `sqlite://${database}`;
  const folder = backupFolder(scratchFolder(), database);
  const log = { info: vi.fn(), error: vi.fn() };
  const pathOf = (name) => join(folder.dir, folder.prefix + name);
  return {
    ...{ databaseUrl, folder, log, pathOf },
    names: () =>
      readdirSync(folder.dir)
        .map((name) => name.replace(folder.prefix, ''))
        .sort(),
    backUp: (day, job = {}) => writeDailyBackup({ databaseUrl, folder, day, keep: 2, spareBytes: 0, ...job }),
    schedule() {
      const schedule = scheduleBackups({ databaseUrl, folder, keep: 2, log });
      onTestFinished(schedule.stop);
      return schedule;
    },
  };
}

function setClock(time) {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: new Date(time) });
  onTestFinished(() => void vi.useRealTimers());
}

/** Ends the next child process that this one starts, as a signal from outside would. */
async function interruptNextChild() {
  const { process: child } = await new Promise((resolve) => {
    subscribe('child_process', resolve);
    onTestFinished(() => void unsubscribe('child_process', resolve));
  });
  child.kill('SIGINT');
  await once(child, 'exit');
}

test('the running bot writes a backup that restores, and doctor names it', async () => {
  const { databaseUrl, folder } = setUp();
  const env = { ...(await discordForCli()).env, DATABASE_URL: databaseUrl, RPS_BACKUP_DIR: folder.dir };
  const bot = spawnCli(['start'], { env });
  const [, name] = await bot.printed(/Saved the daily backup to .*(rps-bot-[\w-]+\.jsonl)/);
  const file = join(folder.dir, name);

  expect((await runCli(['doctor'], { env })).stdout).toContain(`ok    Backups: The newest is ${file}.`);
  expect((await runCli(['restore', file])).stdout).toMatch(/Restored [1-9]/);
  expect((await bot.stop()).status).toBe(0);
});

test('there is one backup a day, however often the bot restarts', async () => {
  const { schedule, names, log } = setUp();
  setClock('2026-03-01T23:30Z');
  const first = schedule();
  await first.check();
  await first.stop();
  const second = schedule();
  await second.check();
  expect(log.info).toHaveBeenCalledTimes(1);

  vi.advanceTimersByTime(HOUR);
  await expect.poll(() => log.info.mock.calls.length, { timeout: 20_000 }).toBe(2);
  expect(names()).toEqual(['2026-03-01.jsonl', '2026-03-02.jsonl']);
});

test('two bots that back up at once leave one whole file', async () => {
  const { schedule, names, pathOf, log } = setUp();
  setClock('2026-03-01');
  await Promise.all([schedule().check(), schedule().check()]);

  expect(names()).toEqual(['2026-03-01.jsonl']);
  expect(readFileSync(pathOf('2026-03-01.jsonl'), 'utf8')).toMatch(/"end":true,"documents":[1-9]\d*\}\n$/);
  expect(log.error).not.toHaveBeenCalled();
});

test('a backup that a stop cuts short is no failure', async () => {
  const { schedule, folder, names, log } = setUp();
  rmSync(folder.dir, { recursive: true });
  const { stop } = schedule();
  await vi.waitFor(names, { timeout: 20_000 });
  await stop();

  expect(log.error).not.toHaveBeenCalled();
});

test("a stop that is heard of just after the backup's process has ended is no failure", async () => {
  const { schedule, names, log } = setUp();
  const { stop } = schedule();
  await interruptNextChild();
  await setImmediate();
  await stop();

  expect(names()).toEqual([]);
  expect(log.error).not.toHaveBeenCalled();
});

test("the end of the backup's process is a failure when no stop follows", async () => {
  const { schedule, names, log } = setUp();
  await Promise.all([schedule().check(), interruptNextChild()]);

  expect(names()).toEqual([]);
  expect(log.error.mock.calls).toEqual([[expect.stringContaining('ended with SIGINT')]]);
});

test.skipIf(process.platform === 'win32')(
  "a Ctrl-C, which reaches the backup's process too, is no failure",
  async () => {
    const { databaseUrl, folder, names } = setUp();
    rmSync(folder.dir, { recursive: true });
    const env = { ...(await discordForCli()).env, DATABASE_URL: databaseUrl, RPS_BACKUP_DIR: folder.dir };
    // The bot gets a process group of its own, as it does on a terminal.
    const bot = spawn(process.execPath, [CLI, 'start'], { env, cwd: scratchFolder(), detached: true });
    onTestFinished(() => void bot.kill('SIGKILL'));
    const ended = once(bot, 'close');
    let output = '';
    bot.stdout.on('data', (text) => (output += text));
    // The folder is made just before the backup's process starts.
    await vi.waitFor(names, { timeout: 20_000 });
    await sleep(100);

    process.kill(-bot.pid, 'SIGINT');

    expect(await ended).toEqual([0, null]);
    expect(output).not.toContain('backup failed');
  },
);

test("only this database's oldest backups and abandoned partial files are deleted", async () => {
  const { backUp, folder, names, pathOf } = setUp();
  const others = ['2020-01-01.jsonl.gz', '2026-03-03.jsonl.11111111.partial', '2099-01-01.jsonl'];
  const strangers = ['notes.txt', 'rps-bot-00000000-2020-01-01.jsonl', 'rps-bot-2020-01-01.jsonl'];
  const abandoned = '2026-03-02.jsonl.00000000.partial';
  for (const name of [...others, abandoned, '2026-03-01.jsonl', '2026-03-02.jsonl'])
    writeFileSync(pathOf(name), '');
  for (const name of strangers) writeFileSync(join(folder.dir, name), '');

  await backUp('2026-03-03');

  expect(names()).toEqual([...others, ...strangers, '2026-03-02.jsonl', '2026-03-03.jsonl'].sort());
});

test('a backup that would fill the disk leaves nothing, and deletes nothing', async () => {
  const { backUp, names } = setUp();
  await backUp('2026-03-01');

  await expect(backUp('2026-03-02', { keep: 1, spareBytes: Infinity })).rejects.toThrow('nearly full');
  expect(names()).toEqual(['2026-03-01.jsonl']);
});

test('a damaged document is left out, and the last complete backup stays', async () => {
  const { backUp, schedule, databaseUrl, folder, names, pathOf, log } = setUp();
  await backUp('2026-03-01');
  await writeRaw(databaseUrl, 'v1:memory:1', '{');
  await backUp('2026-03-02');
  await backUp('2026-03-03');
  setClock('2026-03-04');
  await schedule().check();

  expect(names()).toEqual(['2026-03-01.jsonl', '2026-03-03-incomplete.jsonl', '2026-03-04-incomplete.jsonl']);
  expect(log.error.mock.calls).toEqual([[expect.stringContaining('leaves out damaged documents')]]);
  expect((await runCli(['restore', pathOf(names()[2])])).stdout).toMatch(/Restored [1-9]/);
  const warn = vi.fn();
  await inspectBackups(folder, warn);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('leaves out')]]);
});

test('a failure is logged, and the next check tries again', async () => {
  const { schedule, folder, pathOf, log } = setUp();
  setClock('2026-03-01');
  mkdirSync(pathOf('2026-03-01.jsonl'));
  const { check } = schedule();
  await check();

  expect(log.error.mock.calls).toEqual([[expect.stringMatching(/backup failed.*is a folder/)]]);

  rmSync(pathOf('2026-03-01.jsonl'), { recursive: true });
  await check();
  expect(await inspectBackups(folder, () => {})).toContain('2026-03-01.jsonl');
});

test('a folder that cannot be written is logged, and doctor finds it too', async () => {
  const { schedule, folder, log } = setUp();
  rmSync(folder.dir, { recursive: true });
  writeFileSync(folder.dir, '');
  await schedule().check();

  expect(log.error).toHaveBeenCalledTimes(1);
  await expect(inspectBackups(folder, () => {})).rejects.toThrow('set RPS_BACKUP_DIR');
});

test.each([
  [1, 0],
  [2, 1],
])('when the newest backup is %i days old, doctor gives %i warnings', async (days, warnings) => {
  const { folder, pathOf } = setUp();
  setClock('2026-03-10');
  writeFileSync(pathOf(`${dayOf(Date.now() - days * DAY)}.jsonl`), '');
  const warn = vi.fn();
  await inspectBackups(folder, warn);

  expect(warn).toHaveBeenCalledTimes(warnings);
});
