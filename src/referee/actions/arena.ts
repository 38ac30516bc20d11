import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { type ArenaOptions, newArena, refuseUnlessHost } from '../arena/booking.js';
import { rankedIds } from '../arena/standings.js';
import type { Arena } from '../documents/arena.js';
import type { Ruling } from '../game/commit.js';
import { changeGame, createGame } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { endIfOutOfTime } from './kinds.js';
import { actOn } from './play.js';

export function bookArena(referee: Referee, action: Action, options: ArenaOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newArena(tx, action, options));
}

/** Changes nothing, but refuses someone who could not confirm it. */
export function askToCancelArena(referee: Referee, action: Action, arenaId: string): Promise<Ruling> {
  return actOn(
    'arena',
    referee,
    action,
    arenaId,
    async (_, game) => refuseUnlessHost(game, action) ?? { game },
  );
}

export function cancelArena(referee: Referee, action: Action, arenaId: string): Promise<Ruling> {
  return actOn('arena', referee, action, arenaId, async (tx, game) => {
    const cancelled: Arena = {
      ...game,
      phase: 'cancelled',
      cancelledBy: action.userId,
      unannounced: null,
      endedAt: tx.now,
    };
    return refuseUnlessHost(game, action) ?? { game: cancelled };
  });
}

/** A pause in the middle of a match takes effect when that match is over. */
export function setPaused(
  referee: Referee,
  action: Action,
  entrantId: string,
  isPaused: boolean,
): Promise<Ruling> {
  return actOn('entrant', referee, action, entrantId, async (tx, game) => {
    if (game.userId !== action.userId) return { refused: 'onlooker' };
    return { game: game.isPaused === isPaused ? game : { ...game, isPaused, freeSince: tx.now } };
  });
}

/** Tells a cancelled arena's players at once. Each would otherwise learn it at their next press or alarm. */
export async function releaseEntrants(referee: Referee, arenaId: string): Promise<void> {
  for (const id of await rankedIds(referee.store, arenaId)) {
    await changeGame(referee, id, null, async (tx, game) => ({
      game: (await endIfOutOfTime(tx, game)) ?? game,
    }));

    await yieldToEventLoop();
  }
}
