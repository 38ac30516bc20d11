import type { Match, Round } from '../rules/match.js';

const ROUNDS_KEPT = 5;

/** What the computer sees of a match. Seat 0 is the player and seat 1 the computer. */
export type Position = Pick<Match, 'variant' | 'rounds' | 'recent'>;

/** Like `playRound`, for play that has no score and no end. */
export function advance(position: Position, round: Round): Position {
  return {
    variant: position.variant,
    rounds: position.rounds + 1,
    recent: [...position.recent, round].slice(-ROUNDS_KEPT),
  };
}
