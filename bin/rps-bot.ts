#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { OperatorError } from '../src/base/operator-error.js';
import { DIFFICULTIES } from '../src/computer/difficulty.js';
import { VARIANT_NAMES } from '../src/rules/variants.js';

const manifest: { version: string; description: string } = createRequire(import.meta.url)(
  'rps-bot/package.json',
);

const program = new Command('rps-bot')
  .description(manifest.description)
  .version(manifest.version)
  .addHelpText('after', '\nSettings come from the environment or from .env in the current folder.');

// Each command loads its own code when it runs, so that a terminal game does not wait for discord.js.
program
  .command('start')
  .description('run the bot (needs DISCORD_TOKEN)')
  .action(async () => (await import('./start.js')).start());

program
  .command('demo')
  .description('try the bot in a browser, with no token')
  .option('--port <N>', 'the port of the page', parsePort)
  .action(async (flags) => (await import('./demo.js')).demo(flags));

addGameCommand('play', 'play a first-to-N match in the terminal')
  .addOption(
    new Option('--variant <name>', 'which moves are in play').choices(VARIANT_NAMES).default('classic'),
  )
  .action(async (flags) => (await import('./games.js')).play(flags));

addGameCommand('spock', 'play single throws of lizard-Spock from a menu')
  .option('--no-pause', 'leave out the two-second pauses')
  .action(async (flags) => (await import('./games.js')).spock(flags));

program
  .command('doctor')
  .description('check the settings, the database and the Discord application')
  .action(async () => (await import('./doctor.js')).doctor());

program
  .command('backup <file>')
  .description('write everything stored to a JSON Lines file')
  .option('--skip-damaged', 'name each damaged document and leave it out, instead of failing', false)
  .action(async (file, flags) => (await import('./backup.js')).backup(file, flags));

program
  .command('restore <file>')
  .description('read a backup into the database')
  .option('--force', 'replace what the database already holds', false)
  .action(async (file, flags) => (await import('./restore.js')).restore(file, flags));

program
  .command('erase')
  .description('erase what is stored about a user or a server, for a deletion request')
  .addOption(new Option('--user <id>', "the user's Discord id").argParser(parseId).conflicts('server'))
  .option('--server <id>', "the server's Discord id", parseId)
  .option('--yes', 'do not ask first', false)
  .action(async (flags) => (await import('./erase.js')).erase(flags));

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // The reader has gone, as `head` does.
  if (error.code === 'EPIPE') process.exit(1);
  throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof OperatorError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

function addGameCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(
      new Option('--difficulty <level>', 'how the computer plays').choices(DIFFICULTIES).default('random'),
    )
    .option('--testing', 'the computer plays the moves in order, from rock')
    .option('--computer-moves <moves>', 'the computer repeats these moves, such as scissors,paper,rock');
}

function parseId(text: string, earlier?: string): string {
  if (earlier) throw new InvalidArgumentError('Give one id at a time.');
  if (/^[1-9]\d{16,19}$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError(
    "An id has 17 to 20 digits: switch on Discord's Developer Mode to copy one.",
  );
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number up to 65535, or 0 for any free one.');
}
