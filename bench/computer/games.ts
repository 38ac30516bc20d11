import { readFileSync } from 'node:fs';
import { OperatorError } from '../../src/base/operator-error.js';
import type { Round } from '../../src/rules/match.js';
import { type Move, movesOf } from '../../src/rules/variants.js';

/** A recorded game, once for each person in it, with that person in seat 0. */
export type Game = readonly (readonly Round[])[];

const HEADER = 'game,moves_a,moves_b';

/** In a long game only `a` is a person; in a short match both are. */
export function readGames(path: string, kind: 'long' | 'short'): Game[] {
  const [header, ...rows] = readText(path).trim().split(/\s*\n/);
  if (header !== HEADER || rows.length === 0) {
    throw new OperatorError(`${path} must have the line ${HEADER}, then a line for each game.`);
  }
  return rows.map((row, index) => {
    const [, a, b] = /^.*,([rps]+),([rps]+)$/.exec(row) ?? [];
    if (!a || !b || a.length !== b.length) {
      throw new OperatorError(`Game ${index + 1} of ${path} needs two equally long runs of r, p and s.`);
    }
    return kind === 'long' ? [roundsOf(a, b)] : [roundsOf(a, b), roundsOf(b, a)];
  });
}

/** Every third game is kept out of all fitting and tuning. */
export function split(games: readonly Game[]): { fitting: Game[]; heldOut: Game[] } {
  return {
    fitting: games.filter((_, index) => index % 3 !== 2),
    heldOut: games.filter((_, index) => index % 3 === 2),
  };
}

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    throw new OperatorError(`Cannot read ${path}: ${error instanceof Error ? error.message : error}.`);
  }
}

function roundsOf(person: string, other: string): Round[] {
  return [...person].map((letter, index) => [moveOf(letter), moveOf(other.charAt(index))]);
}

function moveOf(letter: string): Move {
  const move = movesOf('classic').find((name) => name.startsWith(letter));
  if (!move) throw new RangeError(`${letter} is not a move.`);
  return move;
}
