import { circleOf, type Move, type Variant } from '../../rules/variants.js';

/**
 * The wheel is a variant's circle of moves read backwards from its first, so that each move beats the half
 * before it: rock, paper, scissors. The model knows a move only by its place on the wheel, so "one step up
 * from last time" is arithmetic, and means the same in every variant.
 */
export function wheelOf(variant: Variant): readonly Move[] {
  const circle = circleOf(variant);
  return [...circle.slice(0, 1), ...circle.slice(1).reverse()];
}

/** One number for each place on the wheel. */
export type PerMove = readonly number[];

/** A faster modulo, for a place that is less than one turn outside the wheel. */
export function wrap(place: number, size: number): number {
  if (place < 0) return place + size;
  return place < size ? place : place - size;
}

/** What each move would win, less what it would lose, against this mix of moves. */
export function gainsAgainst(mix: PerMove, scale = 1): PerMove {
  const size = mix.length;
  return mix.map((_, place) => {
    let gain = 0;
    for (let step = 1; step < size / 2; step++) {
      gain += (mix[wrap(place - step, size)] ?? 0) - (mix[wrap(place + step, size)] ?? 0);
    }
    return gain * scale;
  });
}
