import type { Variant } from '../../rules/variants.js';
import { type History, placesOf, roundsIn, START } from './history.js';
import { type PerMove, WHEELS, wrap } from './wheel.js';

/** Stands for the longest run of rounds, up to this many, that has been seen before. */
const LONGEST = 12;
/** How much a move counts in a recent lean, compared with the one after it. */
const RECENCY = 0.8;
/** Added to every count in a lean, so that a few rounds say little. */
const SMOOTHING = 3;

/** One way in which the rounds just played can be like earlier ones. */
interface Likeness {
  /** Rounds are alike when this is equal. `step` is how far round the wheel `own` is from the move before. */
  readonly key: (own: number, other: number, step: number, size: number) => number;
  /** How many rounds running must be alike. Each depth gives its own clues. */
  readonly depths: readonly number[];
  /** Whether what came next is recalled as a step from the move before, rather than as a move. */
  readonly asStep: boolean;
}

const LIKENESSES: readonly Likeness[] = [
  { key: (own) => own, depths: [0, 1, 2, 3, LONGEST], asStep: false },
  { key: (_, other) => other, depths: [1, 2, LONGEST], asStep: false },
  { key: (own, other, _, size) => own * size + other, depths: [1, 2, LONGEST], asStep: false },
  { key: (_own, _other, step) => step, depths: [0, 1], asStep: true },
  { key: (own, other, _, size) => wrap(own - other, size), depths: [1], asStep: true },
  { key: (own, other, step, size) => step * size + wrap(own - other, size), depths: [1], asStep: true },
];

/**
 * Clues from what each side did next when things stood as they do now. The computer's own moves are clues
 * too, since a player who looks for its patterns will answer them.
 */
export function historyClues(history: History, variant: Variant): PerMove[] {
  const size = WHEELS[variant].length;
  const rounds = roundsIn(history);
  const player = placesOf(history[0], variant);
  const computer = placesOf(history[1], variant);
  const recallAll = (own: number[], other: number[]): number[][] =>
    LIKENESSES.flatMap((likeness) => recall(likeness, own, other, rounds, size));

  return [
    ...recallAll(player, computer).flatMap((moves) => {
      const counts = count(moves, size, 1);
      return [lean(counts), lean(count(moves, size, RECENCY)), commonest(counts), latest(moves, size)];
    }),
    ...recallAll(computer, player).flatMap((moves) => [
      commonest(count(moves, size, 1)),
      latest(moves, size),
    ]),
  ];
}

/** For each depth, the moves of `own` that followed rounds like the last ones, oldest first. */
function recall(
  likeness: Likeness,
  own: number[],
  other: number[],
  rounds: number[],
  size: number,
): number[][] {
  const { key, depths, asStep } = likeness;
  const moveAt = (index: number): number => own[index] ?? START;
  const hasStep = (index: number): boolean => index > 0 && moveAt(index - 1) !== START;
  const stepAt = (index: number): number =>
    hasStep(index) ? wrap(moveAt(index) - moveAt(index - 1), size) : size;
  const keys = own.map((move, index) =>
    move === START ? START : key(move, other[index] ?? 0, stepAt(index), size),
  );
  const now = own.length;

  let alike = asStep ? rounds.filter((index) => hasStep(index) && hasStep(now)) : rounds;
  let longest: number[] = [];
  let matched = 0;
  return depths.map((depth) => {
    while (matched < depth) {
      const back = ++matched;
      alike = alike.filter((index) => index >= back && keys[index - back] === keys[now - back]);
      if (alike.length > 0) longest = alike;
    }
    const found = depth === LONGEST ? longest : alike;
    return found.map((index) => (asStep ? wrap(moveAt(now - 1) + stepAt(index), size) : moveAt(index)));
  });
}

function count(moves: readonly number[], size: number, recency: number): PerMove {
  const counts = new Array<number>(size).fill(0);
  let weight = 1;
  for (let index = moves.length - 1; index >= 0; index--) {
    const move = moves[index] ?? 0;
    counts[move] = (counts[move] ?? 0) + weight;
    weight *= recency;
  }
  return counts;
}

function lean(counts: PerMove): PerMove {
  return counts.map((times) => Math.log(times + SMOOTHING));
}

function commonest(counts: PerMove): PerMove {
  const most = Math.max(...counts);
  const tied = counts.filter((times) => times === most).length;
  return counts.map((times) => (times === most ? 1 / tied : 0));
}

function latest(moves: readonly number[], size: number): PerMove {
  return count(moves.slice(-1), size, 1);
}
