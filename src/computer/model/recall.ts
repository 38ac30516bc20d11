import type { Pair, Seat } from '../../rules/match.js';
import type { Variant } from '../../rules/variants.js';
import { type History, isRound, placesOf, START } from './history.js';
import { type PerMove, WHEELS, wrap } from './wheel.js';

/** What one side did next, on the earlier occasions when things stood as they do now. */
export interface Recollection {
  readonly counts: PerMove;
  /** The same, with each occasion counting for less than the one after it. */
  readonly recentCounts: PerMove;
  readonly latest: number | undefined;
}

const RECENCY = 0.8;
/** As a depth, the longest likeness there is, up to this many rounds. */
const LONGEST = 12;
/** Stands for the step to a match's first move, which has none. */
const NO_STEP = -2;

// Every move passes over the history some forty times, hence the typed arrays and plain loops.
type Track = Int8Array;

/** Each seat's recollections, one for each way in which two moments can be alike. */
export function recall(history: History, variant: Variant): Pair<Recollection[]> {
  const size = WHEELS[variant].length;
  const moves: Pair<Track> = [placesOf(history[0], variant), placesOf(history[1], variant)];
  const sameMoves: Pair<Track> = [likeness(moves[0], history), likeness(moves[1], history)];
  const sameRounds = both(...sameMoves);
  const sameOutcomes = likeness(outcomesOf(moves, size), history);

  const recallSeat = (seat: Seat, other: Seat): Recollection[] => {
    const steps = stepsOf(moves[seat], size);
    const sameSteps = likeness(steps, history);
    const stepsAgain = takenFrom(moves[seat].at(-1) ?? START, steps, size);
    const at = (depths: number[], alike: Track, next: Track): Recollection[] =>
      depths.map((depth) => recollect(alike, depth, next, size));
    return [
      ...at([0, 1, 2, 3, LONGEST], sameMoves[seat], moves[seat]),
      ...at([1, 2, LONGEST], sameMoves[other], moves[seat]),
      ...at([1, 2, LONGEST], sameRounds, moves[seat]),
      ...at([0, 1], sameSteps, stepsAgain),
      ...at([1], sameOutcomes, stepsAgain),
      ...at([1], both(sameSteps, sameOutcomes), stepsAgain),
    ];
  };
  return [recallSeat(0, 1), recallSeat(1, 0)];
}

/** Counts the `next` move of each round whose lead-up was like the present for `depth` rounds or more. */
function recollect(alike: Track, depth: number, next: Track, size: number): Recollection {
  const needed = depth === LONGEST ? longestOf(alike) : depth;
  const counts = new Array<number>(size).fill(0);
  const recentCounts = new Array<number>(size).fill(0);
  let latest: number | undefined;
  let weight = 1;
  for (let then = alike.length - 1; then >= 0; then--) {
    if ((alike[then] ?? 0) < needed) continue;
    const move = next[then] ?? START;
    if (move < 0) continue;
    latest ??= move;
    counts[move] = (counts[move] ?? 0) + 1;
    recentCounts[move] = (recentCounts[move] ?? 0) + weight;
    weight *= RECENCY;
  }
  return { counts, recentCounts, latest };
}

/** For each round, how many rounds running before it match those just played; -1 for what is not a round. */
function likeness(track: Track, history: History): Track {
  const now = track.length;
  const runs = new Int8Array(now);
  for (let then = 0; then < now; then++) {
    let run = 0;
    while (run < LONGEST && run < then && track[then - 1 - run] === track[now - 1 - run]) run++;
    runs[then] = isRound(history, then) ? run : -1;
  }
  return runs;
}

function longestOf(alike: Track): number {
  let run = LONGEST;
  while (run > 1 && !alike.includes(run)) run--;
  return run;
}

function both(first: Track, second: Track): Track {
  const runs = new Int8Array(first.length);
  for (let then = 0; then < runs.length; then++) runs[then] = Math.min(first[then] ?? 0, second[then] ?? 0);
  return runs;
}

/** How far round the wheel the player's move was from the computer's. */
function outcomesOf([player, computer]: Pair<Track>, size: number): Track {
  return player.map((move, index) => (move === START ? START : wrap(move - (computer[index] ?? 0), size)));
}

/** How far round the wheel each move was from the one before. */
function stepsOf(moves: Track, size: number): Track {
  return moves.map((move, index) => {
    if (move === START) return START;
    const before = moves[index - 1] ?? START;
    return before === START ? NO_STEP : wrap(move - before, size);
  });
}

/** The move that each step would lead to from this one. */
function takenFrom(move: number, steps: Track, size: number): Track {
  return steps.map((step) => (move === START || step < 0 ? NO_STEP : wrap(move + step, size)));
}
