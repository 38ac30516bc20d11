import { easyMove, type Habit } from '../../src/computer/easy.js';
import { emptyMemory, hardChances, hardMove, type Memory, remember } from '../../src/computer/hard.js';
import { wheelOf } from '../../src/computer/model/wheel.js';
import { advance, type Position } from '../../src/computer/position.js';
import type { Round } from '../../src/rules/match.js';
import { pick, type Random } from '../../src/rules/random.js';
import { type Move, movesOf, type Variant } from '../../src/rules/variants.js';
import { gainOf, type Result, sum } from './score.js';

/** A simulated player. It is shown the computer's memory, which a real one could work out from the source. */
export type Player = (position: Position, random: Random, memory: Memory) => Move;

export const randomPlayer: Player = ({ variant }, random) => pick(movesOf(variant), random);

/** The `easy` computer, playing in the player's place. */
export function habitPlayer(habit: Habit): Player {
  return (position, random) =>
    easyMove(habit, { ...position, recent: position.recent.map(([a, b]): Round => [b, a]) }, random);
}

/** Knows the exact chance of each of the computer's moves, and plays the best answer. */
export const sourceReader: Player = (position, _, memory) => {
  const moves = movesOf(position.variant);
  const chances = hardChances(memory, position);
  const risk = (move: Move): number =>
    sum(
      wheelOf(position.variant).map(
        (ours, place) => (chances[place] ?? 0) * gainOf(position.variant, ours, move),
      ),
    );
  return moves.reduce((best, move) => (risk(move) < risk(best) ? move : best));
};

/** One match of `hard` against a simulated player. */
export function playHard(
  player: Player,
  variant: Variant,
  rounds: number,
  random: Random,
  known: Memory = emptyMemory(),
): Result & { readonly memory: Memory } {
  let memory = known;
  let position: Position = { variant, rounds: 0, recent: [] };
  let net = 0;
  while (position.rounds < rounds) {
    const round: Round = [player(position, random, memory), hardMove(memory, position, random)];
    net += gainOf(variant, round[1], round[0]);
    memory = remember(memory, position, round);
    position = advance(position, round);
  }
  return { net, rounds, memory };
}
