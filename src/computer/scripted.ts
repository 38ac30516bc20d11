import type { Move } from '../rules/variants.js';

/** The script's move after this many completed rounds. It starts again when it runs out. */
export function scriptedMove(script: readonly Move[], rounds: number): Move {
  const move = script[rounds % script.length];
  if (move === undefined) throw new RangeError('A script needs at least one move.');
  return move;
}
