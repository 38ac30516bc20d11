// Moves players from a file into a database and back with the built CLI, and fails if a step needs too much memory.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createWriteStream, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { playerId, players } from '../src/referee/documents/player.js';
import { documentLine, headerLine, trailerLine } from '../src/store/backup/format.js';
import { startRedis } from '../test/support/redis.js';
import { figure, printRow, printTarget } from './figures.js';
import { regular } from './people.js';
import { atEndOfPart, scratchFolder } from './stage.js';

const CLI = fileURLToPath(new URL('../dist/bin/rps-bot.js', import.meta.url));
const PLAYERS = 1_000_000;
const LIMIT_MB = 300;
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))`;

export async function benchBackup(): Promise<void> {
  const database = join(scratchFolder(), 'rps.db');
  await restoreAndBackUp('SQLite', `sqlite://${database}`);
  printRow('the SQLite file', sizeOf(database));
}

export async function benchRedisBackup(): Promise<void> {
  const redis = await startRedis(['--appendonly', 'no']);
  atEndOfPart(redis.stop);
  await restoreAndBackUp('Redis', redis.url);
}

async function restoreAndBackUp(name: string, databaseUrl: string): Promise<void> {
  console.log(`Restoring and backing up ${figure(PLAYERS)} players, on ${name}`);
  const file = join(scratchFolder(), 'players.jsonl');
  await pipeline(lines(), createWriteStream(file));
  await measure('restore', file, databaseUrl);
  await measure('backup', file, databaseUrl);
  printRow('the backup file', sizeOf(file));
}

function* lines(): Iterable<string> {
  yield headerLine(new Date());
  for (let person = 0; person < PLAYERS; person++) {
    const document = regular(person);
    yield documentLine(players.name, playerId(document.guildId, document.userId), document);
  }
  yield trailerLine(PLAYERS);
}

async function measure(command: string, file: string, databaseUrl: string): Promise<void> {
  const startedAt = performance.now();
  const args = ['--import', REPORT_PEAK, CLI, command, file];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: dirname(file),
    env: { DATABASE_URL: databaseUrl },
  });
  assert(stdout.includes(` ${figure(PLAYERS)} document`), `${command} lost count: ${stdout}`);
  const megabytes = (Number(/peak (\d+)/.exec(stdout)?.[1]) * 1024) / 1e6;
  const measured = `${figure((performance.now() - startedAt) / 1000)} s, ${figure(megabytes)} MB at peak`;
  printTarget(command, measured, `under ${LIMIT_MB} MB`, megabytes < LIMIT_MB);
}

function sizeOf(path: string): string {
  return `${figure(statSync(path).size / 1e6)} MB`;
}
