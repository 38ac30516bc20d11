import { openStore } from '../src/store/open.js';
import { printAudit } from './duels.js';
import { figure, median, printTarget, spread } from './figures.js';
import { createLoad } from './load.js';
import { REGULAR_MATCHES, regular, SERVERS } from './people.js';
import { seedLiveDuels, seedPlayers } from './seed.js';
import { newDatabase, newSandbox, startBot } from './stage.js';
import { ratios, takeTurns } from './turns.js';

const PLAYERS = 1_000_000;
const LIVE_DUELS = 100_000;

/** Storing a few servers at a time is far quicker than storing all at once, and still keeps partners apart. */
function personAt(position: number): number {
  const [serversAtOnce, members] = [200, PLAYERS / SERVERS];
  const row = Math.floor(position / serversAtOnce);
  const server = Math.floor(row / members) * serversAtOnce + (position % serversAtOnce);
  return server + (row % members) * SERVERS;
}

/** Those who play are stored players from all over the database, and every duel is rated. */
export async function benchCrowded(): Promise<void> {
  console.log(
    `${figure(PLAYERS)} stored players and ${figure(LIVE_DUELS)} live duels, against an empty store`,
  );
  const databases = { empty: newDatabase(), crowded: newDatabase() };
  const store = await openStore(databases.crowded);
  await seedPlayers(store, PLAYERS, (position) => regular(personAt(position)));
  await seedLiveDuels(store, LIVE_DUELS, PLAYERS / 2 - LIVE_DUELS);
  await store.close();

  const empty = createLoad(await startBot(await newSandbox(), databases.empty), 'rated');
  const crowded = createLoad(await startBot(await newSandbox(), databases.crowded), 'rated');
  const turns = await takeTurns({ empty, crowded });
  await printAudit('empty', empty, databases.empty);
  await printAudit('crowded', crowded, databases.crowded, REGULAR_MATCHES);
  const speed = ratios(turns.crowded, turns.empty, 'perSecond');
  printTarget("speed over the empty store's", spread(speed, 2), '0.8 at least', median(speed) >= 0.8);
}
