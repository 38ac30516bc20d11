import { isDeepStrictEqual } from 'node:util';
import { MINUTE, SECOND } from '../../base/time.js';
import { PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import type { Arena } from '../documents/arena.js';
import { canAnnounce, canPost, canShow } from '../documents/messages.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { isUntold, queueNews } from '../game/outbox.js';
import { isNewAccount } from '../records/new-accounts.js';
import { awardTitle } from '../records/titles.js';
import { WAITS_FOR_A_PRESS } from './booking.js';
import { pairFreeEntrants } from './pairing.js';
import { loadStandings, loadTop } from './standings.js';

export const REDRAW_EVERY = 3 * SECOND;
/** Pairing in rounds gathers enough free players to choose from, and leaves time to read a result. */
const PAIR_EVERY = 2 * SECOND;
/** A move that was made just before the end needs a moment to be committed, and must be in the result. */
const RESULT_AFTER = SECOND;
/** The board moves to a new post this long before it can no longer be edited. */
export const REPOST_WITH_LEFT = 2 * MINUTE;
const REPOST_AT_MOST_EVERY = MINUTE;
/** A post that could be edited for less than this would soon have to move again. */
const WORTH_POSTING_WITH_LEFT = 4 * MINUTE;
/** A start that still cannot be announced after this long is taken back. */
const ANNOUNCED_WITHIN = 5 * SECOND;

/** Does whatever is due in a live arena: its start, its end, or a round of pairings and a look at the standings. */
export async function wakeArena(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now, referee } = tx;
  if (now < arena.wakeAt) return { game: arena };
  if (arena.phase === 'booked' && now < arena.startsAt) {
    const signedUp = await loadTop(referee.store, arena.id);
    return { game: { ...arena, ...signedUp, drawnAt: now, wakeAt: arena.startsAt } };
  }
  const isReachable = canAnnounce(arena, now + SECOND);
  // Nobody knows that it has started, so it waits for a press and does not run out unseen.
  if (
    !isReachable &&
    now >= arena.startsAt + ANNOUNCED_WITHIN &&
    arena.phase === 'playing' &&
    (await isUntold(tx, arena, 'arenaStart'))
  )
    return { game: { ...arena, phase: 'booked', wakeAt: arena.startsAt + WAITS_FOR_A_PRESS } };
  const game = await startOrEndIfDue(tx, arena, isReachable);
  if (game !== arena) return { game };

  await pairFreeEntrants(tx, arena);
  return refreshBoard(tx, { ...arena, wakeAt: Math.min(now + PAIR_EVERY, arena.endsAt + RESULT_AFTER) });
}

/** The alarm calls this, and so does each press of Join, which may be the only way to reach the channel. */
export async function startOrEndIfDue(
  tx: GameTransaction,
  arena: Arena,
  isReachable: boolean,
): Promise<Arena> {
  if (arena.phase === 'booked' && tx.now >= arena.startsAt) return start(tx, arena, isReachable);
  if (arena.phase === 'playing' && tx.now >= arena.endsAt + RESULT_AFTER) return finish(tx, arena);
  if (arena.unannounced === null) return arena;
  await (arena.unannounced === 'start' ? announceStart(tx, arena) : queueNews(tx, arena, 'arenaEnd'));
  return { ...arena, unannounced: null };
}

/** An arena opens only if its players can be told. One that opens late still runs for all of its minutes. */
async function start(tx: GameTransaction, arena: Arena, isReachable: boolean): Promise<Arena> {
  const { now } = tx;
  const lapsesAt = arena.startsAt + WAITS_FOR_A_PRESS;
  if (now >= lapsesAt) return { ...arena, phase: 'lapsed', endedAt: now };
  if (!isReachable) return { ...arena, wakeAt: lapsesAt };
  await announceStart(tx, arena);
  const lateBy = now - arena.startsAt > PAIR_EVERY ? now - arena.startsAt : 0;
  return {
    ...arena,
    phase: 'playing',
    startsAt: arena.startsAt + lateBy,
    endsAt: arena.endsAt + lateBy,
    wakeAt: now + PAIR_EVERY,
    drawnAt: now,
  };
}

async function announceStart(tx: GameTransaction, arena: Arena): Promise<void> {
  const entrants = await loadStandings(tx.referee.store, arena.id);
  await queueNews(
    tx,
    arena,
    'arenaStart',
    entrants.map(({ userId }) => userId),
  );
}

async function finish(tx: GameTransaction, arena: Arena): Promise<Arena> {
  const { store } = tx.referee;
  const [entrants, { top, joined }] = await Promise.all([
    loadStandings(store, arena.id),
    // These are read in the commit, so that a player who is being banned or erased cannot stay on the podium.
    loadTop(store, arena.id, tx),
  ]);
  const winnerId = top[0] && top[0].score > 0 ? top[0].userId : null;
  const counted = entrants.filter(
    ({ userId, sheet }) => sheet.wins + sheet.losses > 0 && !isNewAccount(userId, tx.now),
  );
  const gaveTitle = winnerId !== null && counted.length >= PLAYERS_FOR_A_TITLE;
  if (gaveTitle) await awardTitle(tx, arena, winnerId);
  await queueNews(tx, arena, 'arenaEnd');
  return { ...arena, phase: 'over', top, joined, winnerId, gaveTitle, unannounced: null, endedAt: tx.now };
}

/** Brings the standings on the board up to date. Join is answered privately, so only a new post keeps it editable. */
async function refreshBoard(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now, referee } = tx;
  const isDue = now >= arena.drawnAt + REDRAW_EVERY;
  const { top, joined } = isDue ? await loadTop(referee.store, arena.id) : arena;
  const hasChanged = isDue && (joined !== arena.joinedDrawn || !isDeepStrictEqual(top, arena.top));
  const game = hasChanged ? { ...arena, top, joined, joinedDrawn: joined, drawnAt: now } : arena;
  if (!needsNewPost(arena, now)) return { game, isInvisible: !hasChanged };
  await queueNews(tx, arena, 'lostBoard');
  return { game: { ...game, repostedAt: now } };
}

/** A board that was deleted, or that a restored backup knows nothing of, comes back too, since it is the way in. */
function needsNewPost(arena: Arena, now: number): boolean {
  return (
    !canShow(arena, null, Math.min(now + REPOST_WITH_LEFT, arena.endsAt + REDRAW_EVERY)) &&
    canPost(arena, now + WORTH_POSTING_WITH_LEFT) &&
    now >= arena.repostedAt + REPOST_AT_MOST_EVERY
  );
}
