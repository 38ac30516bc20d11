// Plays matches against the built bot while things break around it, and then audits what the players saw.
//   npm run test:chaos -- [--seed 7] [--seconds 600] [--backend sqlite|redis|postgres] [--bot path/to/rps-bot.js]
// A seed fixes the order and length of the faults. Which press each one catches is up to the machine.
import { randomInt } from 'node:crypto';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError, Option } from 'commander';
import { BACKENDS } from './databases.js';
import { runTrial } from './trial.js';

const BUILT_BOT = fileURLToPath(new URL('../../dist/bin/rps-bot.js', import.meta.url));

const { seed, seconds, backend, bot } = new Command('test:chaos')
  .option('--seed <N>', 'repeat the faults of an earlier run', wholeNumber, randomInt(1_000_000))
  .option('--seconds <N>', 'go on at least this long on each backend', wholeNumber, 0)
  .addOption(new Option('--backend <name>', 'only this one').choices(Object.keys(BACKENDS)))
  .option('--bot <file>', 'another build of rps-bot', (file) => resolve(file), BUILT_BOT)
  .parse()
  .opts();

// So that the exit handlers end the bot and its server.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const checks = [];
for (const name of backend ? [backend] : Object.keys(BACKENDS)) {
  console.log(`\n${name}, seed ${seed}`);
  for (const check of await runTrial({ backend: name, seed, seconds, bot })) {
    checks.push(check);
    console.log(`  ${check.problems.length > 0 ? 'FAIL' : 'ok  '} ${check.claim}`);
    for (const problem of check.problems.slice(0, 5)) console.log(`         ${problem}`);
    if (check.problems.length > 5) console.log(`         and ${check.problems.length - 5} more`);
  }
}

const failed = checks.filter(({ problems }) => problems.length > 0).length;
console.log(`\n${checks.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;

function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}
