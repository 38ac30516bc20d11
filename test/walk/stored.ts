// Reads the stored format.
import { runningBouts } from '../../src/rules/bracket.js';
import { SEATS } from '../../src/rules/match.js';

export const KINDS = ['solo', 'duel', 'open challenge', 'slow duel', 'tournament', 'group', 'arena'];

/** Once it is accepted, an open challenge is stored like any duel. */
export function kindName(game) {
  if (game.kind !== 'match') return game.kind === 'entrant' ? 'arena' : game.kind;
  if (game.computer) return 'solo';
  if (game.slow) return 'slow duel';
  return game.opponentId ? 'duel' : 'open challenge';
}

/** Each running duel of a game, with who sits in its seats. Null is the computer, or an empty seat. */
function duelsOf(game) {
  if (game.kind === 'match') return [{ duel: game.duel, userIds: [game.challengerId, game.opponentId] }];
  if (game.kind === 'entrant' && game.match) return [{ duel: game.match.duel, userIds: [game.userId, null] }];
  if (game.kind !== 'tournament') return [];
  return runningBouts(game.bracket).map(({ duel, seeds }) => ({
    duel,
    userIds: seeds.map((seed) => game.entrants[seed]),
  }));
}

/** Everyone with a seat in the current round. `holder[slot]` is their hidden move, if they have made one. */
export function seatsOf(game) {
  if (game.kind === 'group') {
    const { stillIn, throws } = game.group;
    const userIds = new Set<string>([...stillIn, ...Object.keys(throws)]);
    return [...userIds].map((userId) => ({ userId, holder: throws, slot: userId, round: game.turn.version }));
  }
  return duelsOf(game).flatMap(({ duel, userIds }) =>
    SEATS.map((slot) => ({ userId: userIds[slot], holder: duel.hidden, slot, round: duel.turn.version })),
  );
}

export function hiddenMovesOf(game) {
  return seatsOf(game)
    .filter(({ holder, slot }) => holder[slot])
    .map(({ userId, round }) => ({ userId, key: `${userId}'s move in ${game.id}, round ${round}` }));
}

/** The same game, had everyone but `readerId` made another hidden move. */
export function withOtherHiddenMoves(game, readerId: string | null) {
  const copy = structuredClone(game);
  for (const { userId, holder, slot } of seatsOf(copy)) {
    const isOwn = userId !== null && userId === readerId;
    if (holder[slot] && !isOwn) holder[slot] = holder[slot] === 'rock' ? 'paper' : 'rock';
  }
  return copy;
}
