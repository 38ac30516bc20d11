import type { Seat } from '../../rules/match.js';
import { judge, type Move } from '../../rules/variants.js';
import type { Position } from '../position.js';
import { type PerMove, WHEELS, wrap } from './wheel.js';

/** People play a match's first rounds differently. This much of that is left after each round. */
const FRESHNESS = 0.9;

/** Clues from this match alone. Each points at one move, or at none when it does not apply. */
export function matchClues({ variant, rounds, recent }: Position): PerMove[] {
  const wheel = WHEELS[variant];
  const at = (move: Move | undefined, strength: number | boolean = 1): PerMove =>
    wheel.map((other) => (other === move ? Number(strength) : 0));
  const played = (seat: Seat, ago: number): Move | undefined => recent.at(-ago)?.[seat];

  /** A seat's move if it was played twice running; otherwise the move that takes the same step again. */
  const momentum = (seat: Seat): PerMove[] => {
    const [last, before] = [played(seat, 1), played(seat, 2)];
    const onward =
      last && before && wheel[wrap(2 * wheel.indexOf(last) - wheel.indexOf(before), wheel.length)];
    return [at(onward, last === before), at(onward, last !== before)];
  };

  const early = FRESHNESS ** rounds;
  const last = recent.at(-1);
  const outcome = last && judge(variant, ...last);
  return [
    at('rock'),
    at('rock', early),
    at('rock', rounds === 0),
    ...WHEELS.classic.map((move) => at('rock', played(0, 1) === move)),
    ...(['win', 'loss', 'tie'] as const).flatMap((after) => [
      at(played(0, 1), outcome === after),
      at(played(0, 1), outcome === after && early),
    ]),
    ...[2, 3].flatMap((ago) => [at(played(0, ago)), at(played(1, ago))]),
    ...momentum(0),
    ...momentum(1),
  ];
}
