import { inspect } from 'node:util';
import { secureRandom } from '../rules/random.js';
import { type Move, movesOf, VARIANT_NAMES, type Variant } from '../rules/variants.js';
import { DIFFICULTIES, type Difficulty } from './difficulty.js';
import { createComputer } from './opponent.js';

export type { Difficulty, Move, Variant };

export interface Opponent {
  /** The computer's move for the next round. */
  choose(): Move;
  /**
   * Ends a round with what was really played, which need not be what `choose` returned. Moves are
   * lower-case names; anything else throws a RangeError and is not learned.
   */
  learn(playerMove: string, computerMove: string): void;
}

/** An opponent for one player. Throws a RangeError for an unknown difficulty or variant. */
export function createOpponent(difficulty: Difficulty, variant: Variant = 'classic'): Opponent {
  const computer = createComputer(
    oneOf(DIFFICULTIES, difficulty, 'The difficulty'),
    oneOf(VARIANT_NAMES, variant, 'The variant'),
    secureRandom,
  );
  const moves = movesOf(variant);
  return {
    choose: computer.choose,
    learn(playerMove, computerMove) {
      computer.learn(
        oneOf(moves, playerMove, "The player's move"),
        oneOf(moves, computerMove, "The computer's move"),
      );
    },
  };
}

function oneOf<T>(choices: readonly T[], value: unknown, subject: string): T {
  const found = choices.find((choice) => choice === value);
  if (found === undefined) {
    throw new RangeError(`${subject} must be one of ${choices.join(', ')}, not ${inspect(value)}.`);
  }
  return found;
}
