import { pick, type Random } from '../rules/random.js';
import { judge, type Move, movesOf, type Variant } from '../rules/variants.js';
import type { Position } from './position.js';
import { scriptedMove } from './scripted.js';

/** The patterns that `easy` can follow. It draws one for each match. */
export const HABITS = ['copy', 'cycle', 'win-stay', 'beat-last', 'favourite'] as const;

export type Habit = (typeof HABITS)[number];

/** How often `favourite` plays its favourite move. It draws the rest from all moves, the favourite included. */
const FAVOURITE_SHARE = 0.6;

export function easyMove(habit: Habit, match: Position, random: Random): Move {
  return pick(movesInHabit(habit, match, random), random);
}

/** The variant's first move, which is rock in the classic game. */
export function favouriteMove(variant: Variant): Move {
  return scriptedMove(movesOf(variant), 0);
}

function movesInHabit(habit: Habit, { variant, recent }: Position, random: Random): readonly Move[] {
  const moves = movesOf(variant);
  if (habit === 'favourite') return random() < FAVOURITE_SHARE ? [favouriteMove(variant)] : moves;

  const last = recent.at(-1);
  if (!last) return moves;
  const [player, computer] = last;
  switch (habit) {
    case 'copy':
      return [player];
    case 'cycle':
      return [scriptedMove(moves, moves.indexOf(computer) + 1)];
    case 'win-stay':
      return judge(variant, computer, player) === 'win'
        ? [computer]
        : moves.filter((move) => move !== computer);
    case 'beat-last':
      return moves.filter((move) => judge(variant, move, player) === 'win');
  }
}
