// Moves players from a file through SQLite and back with the built CLI, and fails if a step needs too much memory.
import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { type Player, playerId, players } from '../src/referee/documents/player.js';
import { documentLine, headerLine, trailerLine } from '../src/store/backup/format.js';
import { startRedis } from '../test/support/redis.js';

const CLI = fileURLToPath(new URL('../dist/bin/rps-bot.js', import.meta.url));
const LIMIT_MB = 300;
const SERVERS = 10_000;
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.log('peak',process.resourceUsage().maxRSS))`;

const { values } = parseArgs({
  options: { players: { type: 'string', default: '1000000' }, redis: { type: 'boolean', default: false } },
});
const count = Number(values.players);

/** Spread out as real ids are, so that neighbours in the file are not neighbours in an index. */
function snowflake(number: number): string {
  return String(10n ** 18n + ((BigInt(number) * 0x9e3779b97f4a7c15n) % 10n ** 18n));
}

/** A regular, whose form and rating curve are at their full length. */
function player(number: number): Player {
  const value = 1000 + ((number * 7919) % 1009);
  return {
    guildId: snowflake(number % SERVERS),
    userId: snowflake(SERVERS + number),
    season: 1,
    record: {
      against: { people: { wins: 31, losses: 24 }, hard: { wins: 12, losses: 19 } },
      streak: 2,
      bestStreak: 7,
      rounds: { won: 190, lost: 184, tied: 177 },
      moves: { rock: 201, paper: 182, scissors: 168 },
      form: 'WLLWLWWLWW',
    },
    rating: {
      value: value + 1 / 3,
      deviation: 200 / 3,
      volatility: 0.06 - 1e-5 / 3,
      matches: 55,
      ratedAt: Date.UTC(2026, 0, 1) + number,
      curve: Array.from({ length: 30 }, (_, step) => value - 29 + step),
    },
    titles: 0,
    live: [],
  };
}

function* lines(): Iterable<string> {
  yield headerLine(new Date());
  for (let number = 0; number < count; number++) {
    const document = player(number);
    yield documentLine(players.name, playerId(document.guildId, document.userId), document);
  }
  yield trailerLine(count);
}

async function measure(label: string, databaseUrl: string, args: string[]): Promise<void> {
  const started = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', REPORT_PEAK, CLI, ...args], {
    cwd: folder,
    env: { DATABASE_URL: databaseUrl },
  });
  if (!stdout.includes(` ${count.toLocaleString('en')} document`))
    throw new Error(`${label} lost count: ${stdout}`);
  const megabytes = (Number(/peak (\d+)/.exec(stdout)?.[1]) * 1024) / 1e6;
  const seconds = (performance.now() - started) / 1000;
  console.log(
    `${label.padEnd(20)} ${seconds.toFixed(0).padStart(4)} s ${megabytes.toFixed(0).padStart(5)} MB at peak`,
  );
  if (!(megabytes < LIMIT_MB)) process.exitCode = 1;
}

const folder = await mkdtemp(join(tmpdir(), 'rps-bench-'));
const [file, database] = [join(folder, 'players.jsonl'), join(folder, 'rps.db')];
const sizeOf = async (path: string) => `${((await stat(path)).size / 1e6).toFixed(0)} MB`;
try {
  await pipeline(lines(), createWriteStream(file));
  console.log(
    `${count.toLocaleString('en')} players, ${await sizeOf(file)} as a backup, on Node ${process.version}`,
  );
  await measure('Restore into SQLite', `sqlite://${database}`, ['restore', file]);
  await measure('Back up SQLite', `sqlite://${database}`, ['backup', file]);
  console.log(`The SQLite file holds ${await sizeOf(database)}`);
  if (values.redis) {
    const redis = await startRedis(['--appendonly', 'no']);
    try {
      await measure('Restore into Redis', redis.url, ['restore', file]);
      await measure('Back up Redis', redis.url, ['backup', file]);
    } finally {
      await redis.stop();
    }
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
