import { pick, type Random } from '../rules/random.js';
import { judge, type Move, movesOf } from '../rules/variants.js';
import type { Position } from './position.js';
import { scriptedMove } from './scripted.js';

export const HABITS = ['copy', 'cycle', 'win-stay', 'beat-last', 'favourite'] as const;

export type Habit = (typeof HABITS)[number];

/** How often `favourite` plays rock without a thought. Its other moves are random, so some are rock too. */
const ROCK_SHARE = 0.6;

export function easyMove(habit: Habit, match: Position, random: Random): Move {
  return pick(movesInHabit(habit, match, random), random);
}

function movesInHabit(habit: Habit, { variant, recent }: Position, random: Random): readonly Move[] {
  const moves = movesOf(variant);
  if (habit === 'favourite') return random() < ROCK_SHARE ? ['rock'] : moves;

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
