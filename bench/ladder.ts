// One server with a very long ladder.
import assert from 'node:assert/strict';
import { ladderIndex } from '../src/referee/documents/player.js';
import { loadServer } from '../src/referee/documents/server.js';
import { lookUpLeaderboard, lookUpScore } from '../src/referee/records/standings.js';
import { Permission } from '../src/sandbox/constants.js';
import { openStore } from '../src/store/open.js';
import type { Store } from '../src/store/types.js';
import { printAudit } from './duels.js';
import { answerTimes, figure, median, percentile, printRow, printTarget } from './figures.js';
import { boardAfter, createLoad, forSeconds, PAIRS } from './load.js';
import { regular, userOf } from './people.js';
import { seedPlayers } from './seed.js';
import { atEndOfPart, newDatabase, newPostgres, newSandbox, startBot } from './stage.js';

const PLAYERS = 100_000;
const SERVER = '900000000000000000';
const LOOK_UPS = 1000;
const PATIENCE_SECONDS = 600;

async function largeServer(databaseUrl: string): Promise<Store> {
  const store = await openStore(databaseUrl);
  atEndOfPart(store.close);
  await seedPlayers(store, PLAYERS, (person) => regular(person, SERVER));
  return store;
}

export const benchLeaderboard = () => lookUpAll('SQLite', newDatabase(), 10);
export const benchPostgresLeaderboard = async () => lookUpAll('Postgres', await newPostgres(), 20);

/** Pages from the first to the last, each with its asker's rank, as the commands look them up. */
async function lookUpAll(name: string, databaseUrl: string, limitMs: number): Promise<void> {
  console.log(`A leaderboard of ${figure(PLAYERS)} rated players, on ${name}`);
  const store = await largeServer(databaseUrl);
  await time('a page', limitMs, async (person) => {
    const { standings, pages } = await lookUpLeaderboard(store, SERVER, userOf(person), person / 10 + 1);
    assert.deepEqual([standings.length, pages], [10, PLAYERS / 10]);
  });
  await time('a rank', limitMs, async (person) => {
    const { rank } = await lookUpScore(store, SERVER, userOf(person), userOf(0));
    assert.equal(rank?.players, PLAYERS);
  });
}

async function time(
  label: string,
  limitMs: number,
  lookUp: (person: number) => Promise<void>,
): Promise<void> {
  const times: number[] = [];
  for (let person = 0; person < PLAYERS; person += PLAYERS / LOOK_UPS) {
    const startedAt = performance.now();
    await lookUp(person);
    times.push(performance.now() - startedAt);
  }
  const [p50, p99] = [median(times), percentile(times, 99)];
  printTarget(
    `${label}, p50 and p99, ms`,
    `${figure(p50, 2)}, ${figure(p99, 2)}`,
    `under ${limitMs}`,
    p99 < limitMs,
  );
}

export async function benchSeason(): Promise<void> {
  console.log(`A new season for ${figure(PLAYERS)} rated players, while ${PAIRS} pairs play`);
  const [sandbox, database] = [await newSandbox(), newDatabase()];
  const store = await largeServer(database);
  const load = createLoad(await startBot(sandbox, database), 'rated');
  await load.play(forSeconds(5));
  const calm = await load.play(forSeconds(10));

  const manager = sandbox.addUser({ name: 'Manager', permissions: Permission.manageServer });
  const place = sandbox.addPlace({ guildId: SERVER });
  const question = await boardAfter(sandbox.command(manager, place, 'rps-admin reset'));
  const { ms } = await sandbox.press(manager, question, 'Confirm').answer;

  let isSwept = false;
  const watch = setInterval(async () => {
    isSwept = (await loadServer(store, SERVER)).sweepAt === null;
  }, 250);
  atEndOfPart(() => clearInterval(watch));
  const outOfPatience = forSeconds(PATIENCE_SECONDS);
  const sweep = await load.play(() => isSwept || outOfPatience());
  assert.equal(await store.count(ladderIndex(SERVER, 1)), 0, 'The old ladder was not swept.');

  printRow('the new season began in', `${figure(ms)} ms`);
  printRow('the old one was swept in', `${figure(sweep.matches / sweep.perSecond)} s`);
  printRow('before', `${figure(calm.perSecond)} matches a second`, answerTimes(calm));
  printRow('meanwhile', `${figure(sweep.perSecond)} matches a second`, answerTimes(sweep));
  await printAudit('audit', load, database);
  const late = sweep.answerMs.filter((time) => time >= 2000).length;
  printTarget('answers that took 2 s', `${late} of ${figure(sweep.answerMs.length)}`, 'none', late === 0);
}
