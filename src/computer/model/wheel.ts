import type { Move, Variant } from '../../rules/variants.js';

/**
 * The moves in a circle, each beating the half that comes before it. The model knows a move by its place
 * here, so "one step up from last time" is arithmetic, and means the same in both variants.
 */
export const WHEELS: Readonly<Record<Variant, readonly Move[]>> = {
  classic: ['rock', 'paper', 'scissors'],
  rpsls: ['rock', 'spock', 'paper', 'lizard', 'scissors'],
};

/** One number for each place on the wheel. */
export type PerMove = readonly number[];

/** Brings back a place that is less than one turn off the wheel. */
export function wrap(place: number, size: number): number {
  if (place < 0) return place + size;
  return place < size ? place : place - size;
}

/** What each move would win, less what it would lose, against this mix of moves. */
export function gainsAgainst(mix: PerMove, stake = 1): PerMove {
  const size = mix.length;
  return mix.map((_, place) => {
    let gain = 0;
    for (let step = 1; step < size / 2; step++) {
      gain += (mix[wrap(place - step, size)] ?? 0) - (mix[wrap(place + step, size)] ?? 0);
    }
    return gain * stake;
  });
}
