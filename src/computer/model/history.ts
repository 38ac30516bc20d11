import type { Pair, Round, Seat } from '../../rules/match.js';
import type { Move, Variant } from '../../rules/variants.js';
import type { Position } from '../position.js';
import { WHEELS } from './wheel.js';

/**
 * Each seat's moves over all matches, a letter a round, with `-` where a match starts. When the player comes
 * back from another match, the last rounds of this one are repeated in capitals: they say what led up to the
 * next move, and are not counted again.
 */
export type History = Pair<string>;

export const HISTORY_LENGTH = 1000;
/** Stands for the start of a match among places on the wheel. */
export const START = -1;

const SMALL_A = 97;
const LETTERS: Readonly<Record<Move, string>> = {
  rock: 'r',
  paper: 'p',
  scissors: 's',
  lizard: 'l',
  spock: 'k',
};

/** The history, made to end with the rounds that lead up to this position. */
export function leadUpTo(history: History, { rounds, recent }: Position): History {
  const start = rounds === recent.length ? '-' : '';
  const recap = (seat: Seat): string => start + recent.map((round) => LETTERS[round[seat]]).join('');
  const follows = (seat: Seat): boolean => history[seat].toLowerCase().endsWith(recap(seat));
  if (follows(0) && follows(1)) return history;
  return [history[0] + recap(0).toUpperCase(), history[1] + recap(1).toUpperCase()];
}

export function record(history: History, position: Position, round: Round): History {
  const before = leadUpTo(history, position);
  const add = (seat: Seat): string => (before[seat] + LETTERS[round[seat]]).slice(-HISTORY_LENGTH);
  return [add(0), add(1)];
}

/** One seat's letters as places on the wheel. */
export function placesOf(letters: string, variant: Variant): Int8Array {
  const placeByCode = new Int8Array(128).fill(START);
  for (const [place, move] of WHEELS[variant].entries()) placeByCode[LETTERS[move].charCodeAt(0)] = place;
  const lower = letters.toLowerCase();
  const places = new Int8Array(lower.length);
  for (let index = 0; index < places.length; index++)
    places[index] = placeByCode[lower.charCodeAt(index)] ?? START;
  return places;
}

/** False for a start and for a recap, which come before the small letters in ASCII. */
export function isRound(history: History, index: number): boolean {
  return history[0].charCodeAt(index) >= SMALL_A;
}
