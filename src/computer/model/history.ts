import type { Pair, Round, Seat } from '../../rules/match.js';
import { type Move, movesOf, VARIANT_NAMES, type Variant } from '../../rules/variants.js';
import type { Position } from '../position.js';
import { wheelOf } from './wheel.js';

/**
 * Each seat's moves over all matches, a letter a round, with `-` where a match starts. When the player comes
 * back from another match, the last rounds of this one are repeated in capitals: they say what led up to the
 * next move, and are not counted again.
 */
export type History = Pair<string>;

export const HISTORY_LENGTH = 1000;
/** Stands for `-` in a list of places on the wheel. */
export const MATCH_START = -1;

const LOWER_CASE_A = 97;
const LETTERS = new Map(VARIANT_NAMES.map((variant) => [variant, assignLetters(variant)]));

/**
 * A move's letter is its initial or, if an earlier move has that, the last free letter of its name: `k` for
 * Spock. Stored histories hold these letters, so this rule must not change.
 */
function assignLetters(variant: Variant): Map<Move, string> {
  const letters = new Map<Move, string>();
  for (const move of movesOf(variant)) {
    const candidates = [move.charAt(0), ...[...move].reverse(), ...'abcdefghijklmnopqrstuvwxyz'];
    const isFree = (letter: string): boolean =>
      /[a-z]/.test(letter) && ![...letters.values()].includes(letter);
    letters.set(move, candidates.find(isFree) ?? '');
  }
  return letters;
}

export function letterOf(variant: Variant, move: Move): string {
  return LETTERS.get(variant)?.get(move) ?? '';
}

/** The history, made to end with the rounds that lead up to this position. */
export function withRecentRounds(history: History, { variant, rounds, recent }: Position): History {
  const start = rounds === recent.length ? '-' : '';
  const recap = (seat: Seat): string =>
    start + recent.map((round) => letterOf(variant, round[seat])).join('');
  const follows = (seat: Seat): boolean => history[seat].toLowerCase().endsWith(recap(seat));
  if (follows(0) && follows(1)) return history;
  return [history[0] + recap(0).toUpperCase(), history[1] + recap(1).toUpperCase()];
}

export function addRound(history: History, position: Position, round: Round): History {
  const before = withRecentRounds(history, position);
  const add = (seat: Seat): string =>
    (before[seat] + letterOf(position.variant, round[seat])).slice(-HISTORY_LENGTH);
  return [add(0), add(1)];
}

/** One seat's letters as places on the wheel. */
export function placesOf(letters: string, variant: Variant): Int8Array {
  const placeByCode = new Int8Array(128).fill(MATCH_START);
  for (const [place, move] of wheelOf(variant).entries())
    placeByCode[letterOf(variant, move).charCodeAt(0)] = place;
  const lower = letters.toLowerCase();
  const places = new Int8Array(lower.length);
  for (let index = 0; index < places.length; index++)
    places[index] = placeByCode[lower.charCodeAt(index)] ?? MATCH_START;
  return places;
}

/** False for `-` and for repeated rounds in capitals, which both come before `a` in ASCII. */
export function isRound(history: History, index: number): boolean {
  return history[0].charCodeAt(index) >= LOWER_CASE_A;
}
