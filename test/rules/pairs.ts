/** Every pair of moves, written out: the row's outcome against the column. */
const TABLE = {
  //         rock    paper   scissors lizard  spock
  rock: ['tie', 'loss', 'win', 'win', 'loss'],
  paper: ['win', 'tie', 'loss', 'loss', 'win'],
  scissors: ['loss', 'win', 'tie', 'win', 'loss'],
  lizard: ['loss', 'win', 'loss', 'tie', 'win'],
  spock: ['win', 'loss', 'win', 'loss', 'tie'],
} as const;

const MOVES = ['rock', 'paper', 'scissors', 'lizard', 'spock'] as const;

export function pairsOf(variant: 'classic' | 'rpsls') {
  const moves = MOVES.slice(0, variant === 'classic' ? 3 : 5);
  return moves.flatMap((first) =>
    moves.map((second, column) => ({ first, second, outcome: TABLE[first][column] })),
  );
}
