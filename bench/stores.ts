// Every store beside SQLite.
import { join } from 'node:path';
import { createRps } from '../src/app.js';
import { COLLECTIONS } from '../src/referee/documents/collections.js';
import { openStore } from '../src/store/open.js';
import { startRedis } from '../test/support/redis.js';
import { printAudit } from './duels.js';
import { figure, printRow, spread } from './figures.js';
import { keyvAt } from './keyvs.mjs';
import { createLoad, type Load, PAIRS, type Turn } from './load.js';
import { regular } from './people.js';
import { seedPlayers } from './seed.js';
import {
  atEndOfPart,
  newDatabase,
  newPostgres,
  newSandbox,
  scratchFolder,
  startBot,
  startKeyvBot,
} from './stage.js';
import { ratios, takeTurns } from './turns.js';

const DOCUMENTS = 50_000;

async function keyvPlaces(): Promise<Record<string, string>> {
  return {
    'new Keyv()': '',
    'keyv-file': join(scratchFolder(), 'keyv.json'),
    '@keyv/postgres': await newPostgres(),
  };
}

export async function benchServers(): Promise<void> {
  const redis = await startRedis();
  atEndOfPart(redis.stop);
  const urls = { Redis: redis.url, Postgres: await newPostgres() };
  const loadOn = async (url: string) => createLoad(await startBot(await newSandbox(), url), 'rated');
  const loads = { Redis: await loadOn(urls.Redis), Postgres: await loadOn(urls.Postgres) };
  await compareWithSqlite(loads);
  for (const name of ['Redis', 'Postgres'] as const) await printAudit(name, loads[name], urls[name]);
}

export async function benchKeyvs(): Promise<void> {
  const loads: Record<string, Load> = {};
  for (const [name, place] of Object.entries(await keyvPlaces())) {
    loads[name] = createLoad(await startKeyvBot(await newSandbox(), place), 'rated');
  }
  await compareWithSqlite(loads);
}

async function compareWithSqlite(loads: Record<string, Load>): Promise<void> {
  console.log(`${PAIRS} pairs in rated one-point duels, with any server on this machine`);
  const sqlite = createLoad(await startBot(await newSandbox(), newDatabase()), 'rated');
  const { SQLite, ...others } = await takeTurns({ SQLite: sqlite, ...loads });
  const shares = Object.values<Turn[]>(others).map((turns) => spread(ratios(turns, SQLite, 'perSecond'), 2));
  printRow("speed over SQLite's", '', ...shares);
}

export async function benchKeyvStart(): Promise<void> {
  console.log(`Starting on a Keyv that holds ${figure(DOCUMENTS)} rated players`);
  for (const [name, place] of Object.entries(await keyvPlaces())) {
    const filled = keyvAt(place);
    atEndOfPart(() => filled.disconnect());
    const store = await openStore({ keyv: filled, collections: COLLECTIONS });
    await seedPlayers(store, DOCUMENTS, (person) => regular(person)).finally(store.close);

    const startedAt = performance.now();
    const rps = await createRps({ keyv: place ? keyvAt(place) : filled });
    printRow(name, `${figure((performance.now() - startedAt) / 1000, 1)} s`);
    await rps.close();
  }
}
