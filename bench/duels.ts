import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { figure, median, printRow, printTarget, spread } from './figures.js';
import { createLoad, type Load, PAIRS, playDuel, type Turn } from './load.js';
import { seatCouple } from './people.js';
import { newDatabase, newSandbox, startBareBot, startBot } from './stage.js';
import { ratios, takeTurns } from './turns.js';

export async function benchDuels(): Promise<void> {
  console.log(`${PAIRS} pairs in one-point duels, on SQLite`);
  const databases = { 'same pairs': newDatabase(), rated: newDatabase() };
  const loads = {
    bare: await bareLoad(),
    'same pairs': createLoad(await startBot(await newSandbox(), databases['same pairs']), 'same pairs'),
    rated: createLoad(await startBot(await newSandbox(), databases.rated), 'rated'),
  };
  const others = await otherBuilds();
  const turns = await takeTurns({ ...loads, ...others });
  for (const name of Object.keys(others)) {
    printRow(`${name}'s speed over the bare bot's`, spread(ratios(turns[name], turns.bare, 'perSecond'), 2));
    printRow(`  rated speed over ${name}'s`, spread(ratios(turns.rated, turns[name], 'perSecond'), 2));
  }
  for (const mode of ['same pairs', 'rated'] as const) {
    await printAudit(mode, loads[mode], databases[mode]);
    judge(turns[mode], turns.bare);
  }
}

/** `COMPARE_WITH` lists built checkouts of other commits, with commas, to play rated duels in the same run. */
async function otherBuilds(): Promise<Record<string, Load>> {
  const loads: Record<string, Load> = {};
  for (const folder of process.env.COMPARE_WITH?.split(',') ?? []) {
    const program = pathToFileURL(join(folder, 'dist/bin/rps-bot.js'));
    loads[basename(folder)] = createLoad(
      await startBot(await newSandbox(), newDatabase(), {}, program),
      'rated',
    );
  }
  return loads;
}

/** The bare bot keeps the same pairs, since discord.js would remember every new user and swell. */
async function bareLoad(): Promise<Load> {
  const model = await startBot(await newSandbox(), newDatabase());
  const boards = await playDuel(model.sandbox, seatCouple(model.sandbox, 0));
  await model.stop();
  return createLoad(await startBareBot(await newSandbox(), boards), 'same pairs');
}

export async function printAudit(name: string, load: Load, databaseUrl: string, earlier = 0): Promise<void> {
  const { matches, rated } = await load.audit(databaseUrl, earlier);
  printRow(name, `${figure(matches)} duels found in the records, ${figure(rated)} of them rated`);
}

function judge(turns: readonly Turn[], bare: readonly Turn[]): void {
  const [speed, memory] = [ratios(turns, bare, 'perSecond'), ratios(turns, bare, 'megabytes')];
  const calls = Math.max(...turns.map(({ callsPerMatch }) => callsPerMatch));
  printTarget("  speed over the bare bot's", spread(speed, 2), '0.5 at least', median(speed) >= 0.5);
  printRow("  the bare bot's CPU over its own", spread(ratios(bare, turns, 'cpuMsPerMatch'), 2));
  printTarget("  memory over the bare bot's", spread(memory, 2), '1.25 at most', median(memory) <= 1.25);
  printTarget('  calls a match', figure(calls, 2), '4', calls === 4);
}
