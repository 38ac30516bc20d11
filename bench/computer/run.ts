import { Command, InvalidArgumentError } from 'commander';
import { HABITS } from '../../src/computer/easy.js';
import { createOpponent, type Opponent } from '../../src/computer/index.js';
import { secureRandom } from '../../src/rules/random.js';
import { VARIANT_NAMES } from '../../src/rules/variants.js';
import { runCommand } from './command.js';
import { measureCosts } from './costs.js';
import { type Game, readGames, split } from './games.js';
import { habitPlayer, type Player, playHard, randomPlayer, sourceReader } from './players.js';
import { playProgram } from './program.js';
import { replay } from './replay.js';
import { type Estimate, formatEstimate, netWins, type Result, sum } from './score.js';

const ROUNDS = 1000;

interface Options {
  readonly long?: string;
  readonly short?: string;
  readonly allGames?: boolean;
  readonly program?: readonly string[];
  readonly matches: number;
}

const REPLAYED: Record<string, () => Opponent> = {
  hard: () => createOpponent('hard'),
  random: () => createOpponent('random'),
  'always paper': () => ({ choose: () => 'paper', learn() {} }),
};

function printRow(label: string, cells: readonly string[]): void {
  console.log(`${label.padEnd(36)}${cells.map((cell) => cell.padStart(18)).join('')}`);
}

function reportPeople({ long, short, allGames, matches }: Options): void {
  const read = (path: string | undefined, kind: 'long' | 'short'): Game[] => {
    if (path === undefined) return [];
    return allGames ? readGames(path, kind) : split(readGames(path, kind)).heldOut;
  };
  const [longGames, shortGames] = [read(long, 'long'), read(short, 'short')];
  const report = (label: string, games: readonly Game[], firstRounds?: number): void => {
    if (games.length === 0) return;
    // Replaying a game several times takes out the luck of the computer's draws. It is still one game.
    const resultOf = (game: Game, create: () => Opponent): Result =>
      replay(Array.from({ length: matches }, () => game).flat(), create, firstRounds);
    const scores = Object.values(REPLAYED).map((create) =>
      netWins(
        games.map((game) => resultOf(game, create)),
        100,
      ),
    );
    printRow(`${label} (${games.length})`, scores.map(formatEstimate));
  };

  printRow('Net wins in 100 rounds', Object.keys(REPLAYED));
  report('Long games, whole', longGames);
  report('Long games, first 10 rounds', longGames, 10);
  report('Short matches', shortGames);
  console.log('These people were not reacting to our moves, so a replay overstates live play.\n');
}

async function reportPrograms(commands: readonly string[], matches: number): Promise<void> {
  printRow(`Net wins in ${ROUNDS} rounds`, ['hard']);
  const scores: Estimate[] = [];
  for (const command of commands) {
    const results: Result[] = [];
    while (results.length < matches) results.push(await playProgram(command, createOpponent('hard'), ROUNDS));
    const score = netWins(results, ROUNDS);
    scores.push(score);
    printRow(command, [formatEstimate(score)]);
  }
  const mean = sum(scores.map((score) => score.mean)) / scores.length;
  const error = Math.hypot(...scores.map((score) => score.error)) / scores.length;
  printRow(`Mean of ${scores.length}`, [formatEstimate({ mean, error })]);
}

function reportSimulated(matches: number): void {
  const players: [string, Player][] = [
    ...HABITS.map((habit): [string, Player] => [`Habit: ${habit}`, habitPlayer(habit)]),
    ['Random', randomPlayer],
    ['Has read the source', sourceReader],
  ];
  printRow(`Net wins in ${ROUNDS} rounds`, VARIANT_NAMES);
  for (const [name, player] of players) {
    const results = VARIANT_NAMES.map((variant) =>
      Array.from({ length: matches }, () => playHard(player, variant, ROUNDS, secureRandom)),
    );
    printRow(
      name,
      results.map((played) => formatEstimate(netWins(played, ROUNDS))),
    );
  }
}

function reportCosts(): void {
  // A player who never varies is the slowest to serve: every earlier round is like the last.
  const players: Record<string, Player> = { random: randomPlayer, 'always rock': () => 'rock' };
  console.log();
  printRow('One move, with a full memory', ['median ms', 'mean CPU ms', 'bytes']);
  for (const variant of VARIANT_NAMES) {
    for (const [name, player] of Object.entries(players)) {
      const { medianMs, cpuMs, bytes } = measureCosts(player, variant);
      printRow(`${variant}, ${name}`, [medianMs.toFixed(2), cpuMs.toFixed(2), String(bytes)]);
    }
  }
}

function parseMatches(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, 1 or more.');
  return Number(text);
}

await runCommand(
  new Command('bench:computer')
    .description(
      'Measures the hard computer: by default against simulated players, with its time and memory.',
    )
    .option('--long <csv>', 'replay games of a person against a program')
    .option('--short <csv>', 'replay matches between two people')
    .option('--all-games', 'replay every game, not just the held-out third: for files it was not fitted on')
    .option('--program <commands...>', 'play outside programs over stdin and stdout')
    .option('--matches <count>', 'times to play each game, program or simulated player', parseMatches, 5)
    .action(async (options: Options) => {
      const hasPeople = options.long !== undefined || options.short !== undefined;
      if (hasPeople) reportPeople(options);
      if (options.program) await reportPrograms(options.program, options.matches);
      if (hasPeople || options.program) return;
      reportSimulated(options.matches);
      reportCosts();
    }),
);
