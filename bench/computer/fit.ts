import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { forecast, signsAt, surprises } from '../../src/computer/model/forecast.js';
import { type History, record } from '../../src/computer/model/history.js';
import { type PerMove, WHEELS } from '../../src/computer/model/wheel.js';
import { advance, type Position } from '../../src/computer/position.js';
import type { Round } from '../../src/rules/match.js';
import { runCommand } from './command.js';
import { readGames, split } from './games.js';

const OUTPUT = new URL('../../src/computer/model/weights.ts', import.meta.url);
/** Short matches have far fewer rounds, and are the more like a match on Discord. */
const IMPORTANCE = { long: 1, short: 3 };
/** The L2 penalty, which pulls every weight toward zero. */
const PENALTY = 40;
const STEPS = 60;

interface Example {
  readonly signs: readonly PerMove[];
  readonly played: number;
  readonly importance: number;
}

/** Most signs recur, and sharing them keeps the examples within a default heap. */
const knownSigns = new Map<string, PerMove>();

function shared(sign: PerMove): PerMove {
  const key = sign.join();
  if (!knownSigns.has(key)) knownSigns.set(key, sign);
  return knownSigns.get(key) ?? sign;
}

function examplesOf(rounds: readonly Round[], importance: number): Example[] {
  let history: History = ['', ''];
  let position: Position = { variant: 'classic', rounds: 0, recent: [] };
  return rounds.map((round) => {
    const signs = signsAt(history, position).map(shared);
    history = record(history, position, round);
    position = advance(position, round);
    return { signs, played: WHEELS.classic.indexOf(round[0]), importance };
  });
}

function gradient(examples: readonly Example[], weights: readonly number[]): number[] {
  const slopes = weights.map((weight) => -PENALTY * weight);
  for (const { signs, played, importance } of examples) {
    surprises(signs, forecast(signs, weights), played).forEach((surprise, index) => {
      slopes[index] = (slopes[index] ?? 0) + importance * surprise;
    });
  }
  return slopes;
}

/** Penalised maximum likelihood, by Adam with a stride that shrinks to nothing. */
function fit(examples: readonly Example[]): number[] {
  const terms = (examples[0]?.signs ?? []).map(() => ({ weight: 0, mean: 0, square: 0 }));
  const weights = (): number[] => terms.map((term) => term.weight);
  for (let step = 1; step <= STEPS; step++) {
    const slopes = gradient(examples, weights());
    const stride = 0.06 * (1 - step / (STEPS + 1));
    for (const [index, term] of terms.entries()) {
      const slope = slopes[index] ?? 0;
      term.mean = 0.8 * term.mean + 0.2 * slope;
      term.square = 0.99 * term.square + 0.01 * slope ** 2;
      const spread = Math.sqrt(term.square / (1 - 0.99 ** step)) + 1e-6;
      term.weight += (stride * term.mean) / (1 - 0.8 ** step) / spread;
    }
  }
  return weights();
}

function writeWeights(paths: { long: string; short: string }): void {
  const examples = (['long', 'short'] as const).flatMap((kind) =>
    split(readGames(paths[kind], kind))
      .fitting.flat()
      .flatMap((rounds) => examplesOf(rounds, IMPORTANCE[kind])),
  );
  const weights = fit(examples).map((weight) => Number(weight.toFixed(3)));
  writeFileSync(
    OUTPUT,
    `// Written by bench/computer/fit.ts, from games recorded by Brockbank and Vul (2024) and by roshambo.me
// (published in Fabian Dvorak's stratEst).

/** How people in general play: a weight for each sign, in the order of \`signsAt\`. */
export const POPULATION_WEIGHTS: readonly number[] = [${weights.join(', ')}];
`,
  );
  console.log(`Fitted ${weights.length} weights to ${examples.length} rounds.`);
}

await runCommand(
  new Command('fit')
    .description('Fits the weights that the hard computer starts from, and rewrites weights.ts.')
    .requiredOption('--long <csv>', 'games of a person against a program')
    .requiredOption('--short <csv>', 'matches between two people')
    .action(writeWeights),
);
