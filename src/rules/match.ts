import { isVariant, judge, type Move, movesOf, VARIANT_NAMES, type Variant } from './variants.js';

export const MAX_POINTS = 100;
const ROUNDS_KEPT = 5;

/** A side of a match. Seat 0 is the challenger, or whoever plays the computer. */
export type Seat = 0 | 1;
export type Pair<T> = readonly [T, T];
/** The moves of one round, by seat. */
export type Round = Pair<Move>;

export interface Match {
  readonly variant: Variant;
  /** The first to this many points wins. */
  readonly points: number;
  readonly score: Pair<number>;
  /** Rounds completed, ties included. */
  readonly rounds: number;
  /** The last five rounds, oldest first. Ties can go on for ever, so no more are kept. */
  readonly recent: readonly Round[];
}

export const SEATS: Pair<Seat> = [0, 1];

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

/** Throws a RangeError unless `points` is a whole number from 1 to 100 and the variant exists. */
export function createMatch(points: number, variant: Variant = 'classic'): Match {
  if (!Number.isInteger(points) || points < 1 || points > MAX_POINTS) {
    throw new RangeError(`Points must be a whole number from 1 to ${MAX_POINTS}, not ${points}.`);
  }
  if (!isVariant(variant)) {
    throw new RangeError(`The variant must be one of ${VARIANT_NAMES.join(', ')}, not ${variant}.`);
  }
  return { variant, points, score: [0, 0], rounds: 0, recent: [] };
}

/** The match after one more round. Throws a RangeError if it is over, or a move is not of its variant. */
export function playRound(match: Match, first: Move, second: Move): Match {
  if (winnerOf(match) !== undefined) throw new RangeError('The match is over.');
  const round: Round = [first, second];
  for (const move of round) {
    if (!movesOf(match.variant).includes(move)) {
      throw new RangeError(`${move} is not a move of ${match.variant}.`);
    }
  }
  const outcome = judge(match.variant, first, second);
  return {
    ...match,
    score: [match.score[0] + Number(outcome === 'win'), match.score[1] + Number(outcome === 'loss')],
    rounds: match.rounds + 1,
    recent: addToRecent(match.recent, round),
  };
}

export function addToRecent(recent: readonly Round[], round: Round): Round[] {
  return [...recent, round].slice(-ROUNDS_KEPT);
}

export function winnerOf(match: Match): Seat | undefined {
  return SEATS.find((seat) => match.score[seat] >= match.points);
}

export function formatScore(score: Pair<number>): string {
  return `(${score[0]}-${score[1]})`;
}
