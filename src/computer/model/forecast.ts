import type { Position } from '../position.js';
import { type History, leadUpTo } from './history.js';
import { historyClues } from './history-clues.js';
import { matchClues } from './match-clues.js';
import { gainsAgainst, type PerMove } from './wheel.js';

/**
 * Two signs for each clue: that the player plays the move it points at, and that they play what beats that
 * move. With negative weights as well, these cover every depth of second-guessing.
 */
export function signsAt(history: History, position: Position): PerMove[] {
  const clues = [...matchClues(position), ...historyClues(leadUpTo(history, position), position.variant)];
  const signs: PerMove[] = [];
  for (const clue of clues) {
    // The square root gives both signs the same size, so that they are learned at the same pace.
    signs.push(clue, gainsAgainst(clue, 1 / Math.sqrt(clue.length)));
  }
  return signs;
}

/** How likely the player is to play each move, given a weight for each sign. */
export function forecast(signs: readonly PerMove[], weights: readonly number[]): PerMove {
  const scoreOf = (place: number): number =>
    signs.reduce((score, sign, index) => score + (sign[place] ?? 0) * (weights[index] ?? 0), 0);
  return softmax((signs[0] ?? []).map((_, place) => scoreOf(place)));
}

/** For each sign, how much more it pointed at the move played than expected: the log-likelihood's gradient. */
export function surprises(signs: readonly PerMove[], expected: PerMove, played: number): number[] {
  return signs.map((sign) => (sign[played] ?? 0) - average(sign, expected));
}

export function average(values: PerMove, chances: PerMove): number {
  return values.reduce((sum, value, place) => sum + value * (chances[place] ?? 0), 0);
}

export function softmax(scores: PerMove): PerMove {
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, value) => sum + value);
  return odds.map((value) => value / total);
}
