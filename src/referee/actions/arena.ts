import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { MINUTE, WEEK } from '../../base/time.js';
import { type ArenaOptions, newArena } from '../arena/booking.js';
import { wakeFor } from '../arena/entrants.js';
import { rankedIds } from '../arena/standings.js';
import { entrantId } from '../documents/entrant.js';
import { loadGame } from '../documents/game.js';
import { changeGame, createGame, type Ruling, saveGame } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { endIfOutOfTime } from './kinds.js';
import { actOn } from './play.js';

export function bookArena(referee: Referee, action: Action, options: ArenaOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newArena(tx, action, options));
}

/** Books the same arena again, for the next time that its weekday and hour come round. */
export async function bookNextWeek(referee: Referee, action: Action, arenaId: string): Promise<Ruling> {
  const old = await loadGame(referee.store, 'arena', arenaId);
  if (!old) return { refused: 'gone' };
  const { points, variant, name, startsAt, endsAt, bookedFor } = old;
  return createGame(referee, action, (tx) =>
    newArena(tx, action, {
      points,
      variant,
      name: name ?? undefined,
      nameAuthorId: old.nameAuthorId ?? old.hostId,
      minutes: (endsAt - startsAt) / MINUTE,
      startsIn: (WEEK - ((tx.now - (bookedFor ?? startsAt)) % WEEK)) / MINUTE,
    }),
  );
}

/** Takes back a sign-up. The outcome is the arena, whose board was pressed. */
export function leaveArena(referee: Referee, action: Action, arenaId: string): Promise<Ruling> {
  return actOn('arena', referee, action, arenaId, async (tx, arena) => {
    const entrant = await loadGame(tx, 'entrant', entrantId(arenaId, action.userId));
    if (arena.phase !== 'booked') return { game: arena };
    if (entrant?.endedAt !== null) return { refused: 'notInArena' };
    saveGame(tx, entrant, { ...entrant, phase: 'left', endedAt: tx.now });
    const top = arena.top.filter(({ userId }) => userId !== action.userId);
    const joined = Math.max(0, arena.joined - 1);
    return { game: { ...arena, top, joined, joinedDrawn: joined }, notice: 'leftArena' };
  });
}

export async function lookAtOwnBoard(referee: Referee, action: Action, arenaId: string): Promise<Ruling> {
  const game = await loadGame(referee.store, 'entrant', entrantId(arenaId, action.userId));
  return game && game.phase !== 'left' ? { game } : { refused: 'notInArena' };
}

/** A pause in the middle of a match takes effect when that match is over. */
export function setPaused(referee: Referee, action: Action, id: string, isPaused: boolean): Promise<Ruling> {
  return actOn('entrant', referee, action, id, async (tx, game) => {
    if (game.userId !== action.userId) return { refused: 'onlooker' };
    if (game.isPaused === isPaused) return { game };
    if (!isPaused) await wakeFor(tx, game);
    return { game: { ...game, isPaused, pausedFor: null, freeSince: tx.now } };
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
