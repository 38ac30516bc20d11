import { writeFileSync } from 'node:fs';
import { Command } from 'commander';
import { featuresAt, forecast, gradients } from '../../src/computer/model/forecast.js';
import { addRound, type History } from '../../src/computer/model/history.js';
import { type PerMove, wheelOf } from '../../src/computer/model/wheel.js';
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
  readonly features: readonly PerMove[];
  readonly played: number;
  readonly importance: number;
}

/** Most features recur, and sharing them keeps the examples within a default heap. */
const knownFeatures = new Map<string, PerMove>();

function shared(feature: PerMove): PerMove {
  const key = feature.join();
  if (!knownFeatures.has(key)) knownFeatures.set(key, feature);
  return knownFeatures.get(key) ?? feature;
}

function examplesOf(rounds: readonly Round[], importance: number): Example[] {
  let history: History = ['', ''];
  let position: Position = { variant: 'classic', rounds: 0, recent: [] };
  return rounds.map((round) => {
    const features = featuresAt(history, position).map(shared);
    history = addRound(history, position, round);
    position = advance(position, round);
    return { features, played: wheelOf('classic').indexOf(round[0]), importance };
  });
}

function totalGradient(examples: readonly Example[], weights: readonly number[]): number[] {
  const slopes = weights.map((weight) => -PENALTY * weight);
  for (const { features, played, importance } of examples) {
    gradients(features, forecast(features, weights), played).forEach((slope, index) => {
      slopes[index] = (slopes[index] ?? 0) + importance * slope;
    });
  }
  return slopes;
}

/** Penalised maximum likelihood, by Adam with a stride that shrinks to nothing. */
function fit(examples: readonly Example[]): number[] {
  const terms = (examples[0]?.features ?? []).map(() => ({ weight: 0, mean: 0, square: 0 }));
  const weights = (): number[] => terms.map((term) => term.weight);
  for (let step = 1; step <= STEPS; step++) {
    const slopes = totalGradient(examples, weights());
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

/** How people in general play: a weight for each feature, in the order of \`featuresAt\`. */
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
