import type { Arena } from '../documents/arena.js';
import { blankOut, placeholderId } from '../documents/fields.js';
import type { GameKind } from '../game/kind.js';
import { withoutTokens } from '../game/public-game.js';
import { wakeArena } from './clock.js';

/**
 * An arena is `booked` until its start can be announced, and `lapsed` if it never can. It is then `playing`
 * until it is `over`, unless it is `cancelled`. The matches themselves belong to its entrants.
 */
export const arenaKind: GameKind<Arena> = {
  move: async () => ({ refused: 'noMatch' }),
  forfeit: async () => ({ refused: 'noMatch' }),
  remove: async (_, game, userId) => ({ game: withoutUser(game, userId) }),
  retract: async (tx, game) => ({ ...game, phase: 'cancelled', endedAt: tx.now }),
  // Only its alarm and Join end it, since that takes a look at all its entrants.
  endIfOutOfTime: async () => undefined,
  onAlarm: wakeArena,
  markShown: (game) => game,
  idlePlayers: () => [],
  withoutUser,
  toPublic: (_, game) => ({
    ...withoutTokens(game),
    startsAt: game.startsAt - game.clockSkew,
    endsAt: game.endsAt - game.clockSkew,
  }),
  hiddenMove: () => undefined,
  variant: (game) => game.variant,
  pace: () => 'live',
  playedAs: () => 'arena',
};

function withoutUser(game: Arena, userId: string): Arena {
  // A finished arena's places stand, under a placeholder.
  const placeholder = { userId: placeholderId(game.id, userId), name: null };
  const top = game.top.flatMap((entry) =>
    entry.userId !== userId ? entry : game.phase === 'over' ? { ...entry, ...placeholder } : [],
  );
  return {
    ...game,
    // The arena's name is a user's own words, so it goes with whoever wrote or hosted it.
    name: game.hostId === userId || game.nameAuthorId === userId ? null : game.name,
    nameAuthorId: blankOut(game.nameAuthorId, userId),
    hostId: blankOut(game.hostId, userId),
    cancelledBy: blankOut(game.cancelledBy, userId),
    winnerId: game.winnerId === userId ? placeholder.userId : game.winnerId,
    top,
  };
}
