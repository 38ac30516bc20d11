import { addToRecent, type Match, type Round } from '../rules/match.js';

/** What the computer sees of a match. Seat 0 is the player and seat 1 the computer. */
export type Position = Pick<Match, 'variant' | 'rounds' | 'recent'>;

/** Like `playRound`, for play that has no score and no end. */
export function advance(position: Position, round: Round): Position {
  return {
    variant: position.variant,
    rounds: position.rounds + 1,
    recent: addToRecent(position.recent, round),
  };
}
