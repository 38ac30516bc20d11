import type { Position } from '../position.js';
import { type History, withRecentRounds } from './history.js';
import { historyClues } from './history-clues.js';
import { matchClues } from './match-clues.js';
import { gainsAgainst, type PerMove } from './wheel.js';

/**
 * A clue is a guess at the player's next move, such as "the same as last time", given as a score for each
 * move. It makes two features of the regression: that the player plays the guessed move, and that they play
 * what beats it. With negative weights as well, these cover every depth of second-guessing.
 * Stored quirks go by position, so a new clue must come after all the others.
 */
export function featuresAt(history: History, position: Position): PerMove[] {
  const clues = [
    ...matchClues(position),
    ...historyClues(withRecentRounds(history, position), position.variant),
  ];
  const features: PerMove[] = [];
  for (const clue of clues) {
    // The square root gives both features the same size, so that they are learned at the same pace.
    features.push(clue, gainsAgainst(clue, 1 / Math.sqrt(clue.length)));
  }
  return features;
}

/** How likely the player is to play each move, given a weight for each feature. */
export function forecast(features: readonly PerMove[], weights: readonly number[]): PerMove {
  const scoreOf = (place: number): number =>
    features.reduce((score, feature, index) => score + (feature[place] ?? 0) * (weights[index] ?? 0), 0);
  return softmax((features[0] ?? []).map((_, place) => scoreOf(place)));
}

/** For each feature, how much more it pointed at the move played than expected: the log-likelihood's gradient. */
export function gradients(features: readonly PerMove[], expected: PerMove, played: number): number[] {
  return features.map((feature) => (feature[played] ?? 0) - average(feature, expected));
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
