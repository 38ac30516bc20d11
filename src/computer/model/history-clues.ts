import type { Variant } from '../../rules/variants.js';
import type { History } from './history.js';
import { type Recollection, recall } from './recall.js';
import type { PerMove } from './wheel.js';

/** Added to every count in a lean, so that a few rounds say little. */
const SMOOTHING = 3;

/**
 * Clues from what each side did at moments like this one. The computer's own moves are clues too, since a
 * player who looks for its patterns will answer them.
 */
export function historyClues(history: History, variant: Variant): PerMove[] {
  const [player, computer] = recall(history, variant);
  const clues: PerMove[] = [];
  for (const past of player)
    clues.push(lean(past.counts), lean(past.recentCounts), commonest(past), latest(past));
  for (const past of computer) clues.push(commonest(past), latest(past));
  return clues;
}

function lean(counts: PerMove): PerMove {
  return counts.map((times) => Math.log(times + SMOOTHING));
}

function commonest({ counts }: Recollection): PerMove {
  const most = Math.max(...counts);
  const tied = counts.filter((times) => times === most).length;
  return counts.map((times) => (times === most ? 1 / tied : 0));
}

function latest(past: Recollection): PerMove {
  return past.counts.map((_, place) => Number(place === past.latest));
}
