import type { Variant } from '../../rules/variants.js';
import type { History } from './history.js';
import { afterSimilarRounds, type NextMoves } from './similar-rounds.js';
import type { PerMove } from './wheel.js';

/** Added to every count, so that a few rounds make only a weak clue. */
const SMOOTHING = 3;

/**
 * Clues from what each side did after earlier rounds like the last ones. The computer's own moves are clues too, since a
 * player who looks for its patterns will answer them.
 */
export function historyClues(history: History, variant: Variant): PerMove[] {
  const [player, computer] = afterSimilarRounds(history, variant);
  const clues: PerMove[] = [];
  for (const past of player)
    clues.push(logCounts(past.counts), logCounts(past.recentCounts), commonest(past), latest(past));
  for (const past of computer) clues.push(commonest(past), latest(past));
  return clues;
}

function logCounts(counts: PerMove): PerMove {
  return counts.map((times) => Math.log(times + SMOOTHING));
}

function commonest({ counts }: NextMoves): PerMove {
  const most = Math.max(...counts);
  const tied = counts.filter((times) => times === most).length;
  return counts.map((times) => (times === most ? 1 / tied : 0));
}

function latest(past: NextMoves): PerMove {
  return past.counts.map((_, place) => Number(place === past.latest));
}
