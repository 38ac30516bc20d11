import { judge, type Move, type Variant } from '../../src/rules/variants.js';

/** The computer's wins less its losses, over some rounds that are independent of the other results. */
export interface Result {
  readonly net: number;
  readonly rounds: number;
}

export interface Estimate {
  readonly mean: number;
  /** The standard error; NaN from a single result. */
  readonly error: number;
}

export function gainOf(variant: Variant, computer: Move, player: Move): number {
  return { win: 1, tie: 0, loss: -1 }[judge(variant, computer, player)];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Net wins in `per` rounds. The rounds of one game are not independent, so the error is taken over games. */
export function netWins(results: readonly Result[], per: number): Estimate {
  const rounds = sum(results.map((result) => result.rounds));
  const rate = sum(results.map((result) => result.net)) / rounds;
  const squares = sum(results.map((result) => (result.net - rate * result.rounds) ** 2));
  const error = Math.sqrt((squares * results.length) / (results.length - 1)) / rounds;
  return { mean: per * rate, error: results.length > 1 ? per * error : Number.NaN };
}

export function formatEstimate({ mean, error }: Estimate): string {
  return `${mean < 0 ? '' : '+'}${mean.toFixed(1)}${Number.isNaN(error) ? '' : ` ± ${error.toFixed(1)}`}`;
}
