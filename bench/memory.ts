import { printAudit } from './duels.js';
import { figure, median, printRow, printTarget } from './figures.js';
import { createLoad } from './load.js';
import { newDatabase, newSandbox, startBot } from './stage.js';

const STEP = 5000;
const STEPS = 20;

/** Every duel is rated, so new players keep coming, and anything that is kept of each would show. */
export async function benchMemory(): Promise<void> {
  console.log(`Resident memory over ${figure(STEP * STEPS)} matches`);
  const database = newDatabase();
  const load = createLoad(await startBot(await newSandbox(), database), 'rated');
  const megabytes: number[] = [];
  for (let step = 0; step < STEPS; step++) {
    megabytes.push((await load.play((matches) => matches >= STEP)).megabytes);
  }
  printRow(`MB after each ${figure(STEP)}`, megabytes.map((value) => figure(value)).join(' '));
  await printAudit('audit', load, database);

  // The first quarter warms up the heap and the compiler.
  const quarter = STEPS / 4;
  const growth = median(megabytes.slice(-quarter)) / median(megabytes.slice(quarter, 2 * quarter));
  printTarget('last quarter over the second', figure(growth, 2), '1.05 at most', growth <= 1.05);
}
