export { createMatch, type Match, playRound, winnerOf } from './match.js';
export { judge, type Move, movesOf, type Outcome, parseMove, type Variant } from './variants.js';
