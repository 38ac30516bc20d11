import type { Opponent } from '../../src/computer/index.js';
import type { Game } from './games.js';
import { gainOf, type Result, sum } from './score.js';

/** A fresh opponent meets each person. It is scored on its own choices, and learns the recorded ones. */
export function replay(game: Game, create: () => Opponent, firstRounds = Number.POSITIVE_INFINITY): Result {
  const gains = game.flatMap((rounds) => {
    const opponent = create();
    return rounds.slice(0, firstRounds).map(([person, other]) => {
      const gain = gainOf('classic', opponent.choose(), person);
      opponent.learn(person, other);
      return gain;
    });
  });
  return { net: sum(gains), rounds: gains.length };
}
