import type { Round } from '../rules/match.js';
import { pick, type Random } from '../rules/random.js';
import { judge, type Move, movesOf, type Variant } from '../rules/variants.js';
import type { Position } from './position.js';
import { type Tallies, tallyMove } from './tells.js';

/** What `hard` knows of one player. */
export type Memory = Readonly<Record<Variant, { readonly tallies: Tallies }>>;

export function emptyMemory(): Memory {
  return { classic: { tallies: {} }, rpsls: { tallies: {} } };
}

export function hardMove(memory: Memory, { variant }: Position, random: Random): Move {
  const moves = movesOf(variant);
  const count = (move: Move): number => memory[variant].tallies[move]?.[0] ?? 0;
  const most = Math.max(...moves.map(count));
  const expected = pick(
    moves.filter((move) => count(move) === most),
    random,
  );
  return pick(
    moves.filter((move) => judge(variant, move, expected) === 'win'),
    random,
  );
}

/** `match` is as it stood before the round. */
export function remember(memory: Memory, match: Position, round: Round): Memory {
  return {
    ...memory,
    [match.variant]: { tallies: tallyMove(memory[match.variant].tallies, match, round[0]) },
  };
}
