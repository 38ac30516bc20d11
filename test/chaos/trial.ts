import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSandbox } from '../../src/sandbox/sandbox.js';
import { auditClocks, auditLog, auditRecords, auditSeats, type Check } from './audit.js';
import { createBotProcess } from './bot-process.js';
import { createChance } from './chance.js';
import { addPeople, startCrowd } from './crowd.js';
import { BACKENDS } from './databases.js';
import { keepLedger } from './ledger.js';
import { TURN_MS, until } from './patience.js';
import { createStorms } from './storms.js';
import { startWeather } from './weather.js';

const SHARDS = 2;
/** The bot has recovered from a fault once this many more duels have ended. */
const DUELS_BETWEEN_STORMS = 30;
const FEWEST = { duels: 200, tournaments: 5 };

/** One run on one backend. If a check fails, its folder stays, with the bot's log. */
export async function runTrial({ backend, seed, seconds, bot: program }): Promise<Check[]> {
  const folder = mkdtempSync(join(tmpdir(), 'rps-chaos-'));
  const database = await BACKENDS[backend](folder);
  const sandbox = await startSandbox({ shards: SHARDS, keep: 20_000 });
  const bot = createBotProcess(program, folder, {
    DISCORD_TOKEN: sandbox.token,
    DISCORD_API_URL: sandbox.apiUrl,
    DATABASE_URL: database.url,
    RPS_TURN_SECONDS: String(TURN_MS / 1000),
    RPS_RATE_LIMIT: '0',
    LOG_LEVEL: 'debug',
  });
  const malformed = new Set<string>();
  sandbox.events.on('violation', ({ kind, detail }) => kind === 'malformed' && malformed.add(detail));

  const checks: Check[] = [];
  const stopped = [];
  try {
    bot.start();
    await until('the bot to log in', () => sandbox.connectedShards().length === SHARDS);
    for await (const check of play({ sandbox, bot, database, seed, seconds })) checks.push(check);
  } catch (error) {
    stopped.push(error.message);
  } finally {
    await bot.kill();
    await Promise.all([sandbox.stop(), database.stop?.()]);
  }
  checks.push(
    { claim: 'the bot recovered from every fault by itself', problems: stopped },
    { claim: 'Discord found no request malformed', problems: [...malformed] },
    ...auditLog(sandbox, bot),
  );

  if (checks.some(({ problems }) => problems.length > 0)) console.log(`  The bot's log is ${bot.logFile}`);
  else rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  return checks;
}

async function* play({ sandbox, bot, database, seed, seconds }): AsyncIterable<Check> {
  const chance = createChance(seed, 'storms');
  const weather = startWeather(sandbox, createChance(seed, 'weather'));
  const { storms, witnessed } = createStorms({ sandbox, bot, database, weather, chance });
  const struck = Object.fromEntries(Object.keys(storms).map((name) => [name, 0]));
  const people = addPeople(sandbox);
  const ledger = keepLedger(sandbox, people);
  const crowd = startCrowd(sandbox, people, ledger, weather, seed);
  const startedAt = performance.now();
  const elapsed = () => Math.round((performance.now() - startedAt) / 1000);

  async function calm(after: string): Promise<void> {
    await until(`every shard after: ${after}`, () => sandbox.connectedShards().length === SHARDS);
    const goal = ledger.duels() + DUELS_BETWEEN_STORMS;
    await until(`duels to end after: ${after}`, () => ledger.duels() >= goal);
  }

  try {
    await calm('the start');
    do {
      for (const name of chance.shuffle(Object.keys(storms))) {
        console.log(`  ${String(elapsed()).padStart(4)} s  ${name}`);
        await storms[name]();
        struck[name] += 1;
        await calm(name);
      }
    } while (elapsed() < seconds);
    await crowd.finish();
  } finally {
    crowd.leave();
    weather.stop();
  }

  const counts = Object.entries({ ...struck, ...weather.struck });
  const ended = { duels: ledger.duels(), tournaments: ledger.titles.size };
  const slowest = Math.round(Math.max(...witnessed.map(({ ms }) => ms)));
  yield {
    claim: `each of ${counts.length} kinds of fault struck (${counts.reduce((sum, [, count]) => sum + count, 0)} in all)`,
    problems: counts.flatMap(([name, count]) => (count > 0 ? [] : [`Never: ${name}.`])),
  };
  yield {
    claim: `${ended.duels} duels and ${ended.tournaments} tournaments ended in ${elapsed()} s`,
    problems: Object.entries(FEWEST).flatMap(([kind, least]) =>
      ended[kind] < least ? [`Under ${least} ${kind}.`] : [],
    ),
  };
  yield { claim: 'nobody was timed out', problems: [...ledger.timeOuts] };
  yield {
    claim: `with the store away, ${witnessed.length} presses got a private answer (the slowest in ${slowest} ms)`,
    problems: witnessed.flatMap(({ problem }) => problem ?? []),
  };
  yield* await auditRecords(sandbox, crowd, ledger);
  yield* await Promise.all([auditSeats(sandbox, crowd), auditClocks(sandbox, crowd)]);
}
