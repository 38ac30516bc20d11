import type { Arena } from '../documents/arena.js';
import { blankOut } from '../documents/fields.js';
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
  expel: async (_, game, userId) => ({ game: withoutUser(game, userId) }),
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
  return {
    ...game,
    // The arena's name is in the host's words, so it goes with them.
    name: game.hostId === userId ? null : game.name,
    hostId: blankOut(game.hostId, userId),
    cancelledBy: blankOut(game.cancelledBy, userId),
    winnerId: blankOut(game.winnerId, userId),
    top: game.top.filter((entry) => entry.userId !== userId),
  };
}
