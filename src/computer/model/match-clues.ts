import type { Seat } from '../../rules/match.js';
import { judge, type Move, movesOf } from '../../rules/variants.js';
import type { Position } from '../position.js';
import { type PerMove, wheelOf, wrap } from './wheel.js';

/** People play a match's first rounds differently. Clues about that keep this share of their strength a round. */
const OPENING_DECAY = 0.9;

/** Clues from this match alone. Each points at one move, or at none when it does not apply. */
export function matchClues({ variant, rounds, recent }: Position): PerMove[] {
  const wheel = wheelOf(variant);
  // People favour rock, above all as an opening. Another variant's first move takes its part.
  const [rock] = wheel;
  const pointAt = (move: Move | undefined, strength: number | boolean = 1): PerMove =>
    wheel.map((other) => (other === move ? Number(strength) : 0));
  const played = (seat: Seat, ago: number): Move | undefined => recent.at(-ago)?.[seat];

  /** Two clues that a seat steps round the wheel as it just did: one for a repeated move, one for a change. */
  const sameStepAgain = (seat: Seat): PerMove[] => {
    const [last, before] = [played(seat, 1), played(seat, 2)];
    const onward =
      last && before && wheel[wrap(2 * wheel.indexOf(last) - wheel.indexOf(before), wheel.length)];
    return [pointAt(onward, last === before), pointAt(onward, last !== before)];
  };

  const early = OPENING_DECAY ** rounds;
  const last = recent.at(-1);
  const outcome = last && judge(variant, ...last);
  return [
    pointAt(rock),
    pointAt(rock, early),
    pointAt(rock, rounds === 0),
    ...movesOf(variant)
      .slice(0, 3)
      .map((move) => pointAt(rock, played(0, 1) === move)),
    ...(['win', 'loss', 'tie'] as const).flatMap((after) => [
      pointAt(played(0, 1), outcome === after),
      pointAt(played(0, 1), outcome === after && early),
    ]),
    ...[2, 3].flatMap((ago) => [pointAt(played(0, ago)), pointAt(played(1, ago))]),
    ...sameStepAgain(0),
    ...sameStepAgain(1),
  ];
}
