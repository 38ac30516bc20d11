import { OperatorError } from '../base/operator-error.js';
import type { Difficulty } from '../computer/difficulty.js';
import { habitLine } from '../computer/habit-line.js';
import { type Computer, createComputer } from '../computer/opponent.js';
import { scriptedMove } from '../computer/scripted.js';
import type { Random } from '../rules/random.js';
import { type Move, movesOf, parseMove, type Variant } from '../rules/variants.js';
import { translator } from '../text/translate.js';

export interface ComputerFlags {
  readonly difficulty: Difficulty;
  readonly testing?: boolean;
  readonly computerMoves?: string;
}

/** A script overrides testing mode, and either overrides the difficulty. */
export function computerFor(flags: ComputerFlags, variant: Variant, random: Random): Computer {
  if (flags.computerMoves !== undefined) return scriptedComputer(parseScript(flags.computerMoves, variant));
  return flags.testing
    ? scriptedComputer(movesOf(variant))
    : createComputer(flags.difficulty, variant, random);
}

export function habitLineOf(computer: Computer, variant: Variant): string | undefined {
  return habitLine(translator('en'), variant, computer.habit, computer.tell());
}

function scriptedComputer(script: readonly Move[]): Computer {
  let rounds = 0;
  return {
    habit: null,
    choose: () => scriptedMove(script, rounds),
    learn() {
      rounds += 1;
    },
    tell: () => null,
  };
}

function parseScript(text: string, variant: Variant): Move[] {
  // PowerShell passes an unquoted a,b,c on as "a b c".
  return text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((word) => {
      const move = parseMove(word, variant);
      if (move) return move;
      const moves = movesOf(variant).join(', ');
      throw new OperatorError(
        `--computer-moves takes a list of ${moves}, and ${JSON.stringify(word)} is none of them.`,
      );
    });
}
