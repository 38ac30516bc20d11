import { isDeepStrictEqual } from 'node:util';
import { MINUTE, SECOND } from '../../base/time.js';
import { medallistsOf, NO_PAIRING_IN_LAST, PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import type { Arena } from '../documents/arena.js';
import type { Entrant } from '../documents/entrant.js';
import { canAnnounce, canPost, canShow, showableUntil } from '../documents/messages.js';
import type { Change, GameTransaction } from '../game/commit.js';
import { isUntold, queueNews, queueResult } from '../game/outbox.js';
import { awardTitle } from '../records/titles.js';
import { WAITS_FOR_A_PRESS } from './booking.js';
import { BOARD_NEEDED_FOR, countedAs, isFree, tendEntrants } from './entrants.js';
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

/** An arena stays awake for this long after someone has joined, come back or left. */
const AWAKE_FOR = 10 * SECOND;

/** Does whatever is due in a live arena: its start, its end, or a round of pairings and a look at the standings. */
export async function wakeArena(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now, referee } = tx;
  if (now < arena.wakeAt) return { game: arena };
  if (arena.phase === 'booked' && now < arena.startsAt) {
    const signedUp = await loadTop(referee.store, arena.id);
    return {
      game: { ...arena, ...signedUp, joinedDrawn: signedUp.joined, drawnAt: now, wakeAt: arena.startsAt },
    };
  }
  const isReachable = canAnnounce(arena, now + SECOND);
  // Nobody knows that it has started, so it waits for a press and does not run out unseen.
  if (
    !isReachable &&
    now >= arena.startsAt + ANNOUNCED_WITHIN &&
    arena.phase === 'playing' &&
    (await isUntold(tx, arena, 'start'))
  )
    return { game: { ...arena, phase: 'booked', wakeAt: arena.startsAt + WAITS_FOR_A_PRESS } };
  const game = await startOrEndIfDue(tx, arena, isReachable);
  if (game !== arena) return { game };

  const standings = await loadStandings(referee.store, arena.id);
  const isCurrent = await tendEntrants(tx, arena, standings, { mayPair: true });
  const change = await refreshBoard(tx, arena);
  // A board that may not be redrawn yet could be behind, so the arena has to look again.
  const isBusy =
    !isCurrent ||
    now < arena.drawnAt + REDRAW_EVERY ||
    now < arena.activeAt + AWAKE_FOR ||
    standings.some(({ match }) => match) ||
    standings.filter(isFree).length > 1;
  const wakeAt = isBusy ? now + PAIR_EVERY : sleepUntil(arena, standings, now);
  return { ...change, game: { ...change.game, wakeAt: Math.min(wakeAt, arena.endsAt + RESULT_AFTER) } };
}

/** With nobody to pair, an arena costs nothing until a board needs it, or a press wakes it. */
function sleepUntil(arena: Arena, standings: readonly Entrant[], now: number): number {
  const times = [
    arena.endsAt - NO_PAIRING_IN_LAST,
    Math.max(showableUntil(arena, null) - REPOST_WITH_LEFT, arena.repostedAt + REPOST_AT_MOST_EVERY),
    ...standings.filter(isFree).map((entrant) => showableUntil(entrant, entrant.userId) - BOARD_NEEDED_FOR),
  ];
  return Math.min(...times.filter((time) => time > now));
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
  await (arena.unannounced === 'start' ? announceStart(tx, arena) : queueResult(tx, arena, [arena.winnerId]));
  return { ...arena, unannounced: null };
}

/** An arena opens only if its players can be told. One that opens late still runs for all of its minutes. */
async function start(tx: GameTransaction, arena: Arena, isReachable: boolean): Promise<Arena> {
  const { now } = tx;
  const lapsesAt = arena.startsAt + WAITS_FOR_A_PRESS;
  if (now >= lapsesAt) return callOff(tx, arena, 'lapsed');
  if (!isReachable) return { ...arena, wakeAt: lapsesAt };
  const lateBy = now - arena.startsAt > PAIR_EVERY ? now - arena.startsAt : 0;
  const started: Arena = {
    ...arena,
    phase: 'playing',
    startsAt: arena.startsAt + lateBy,
    endsAt: arena.endsAt + lateBy,
    wakeAt: now + PAIR_EVERY,
    activeAt: now,
    drawnAt: now,
  };
  await announceStart(tx, started);
  return started;
}

async function announceStart(tx: GameTransaction, arena: Arena): Promise<void> {
  const entrants = await loadStandings(tx.referee.store, arena.id);
  const userIds = entrants.map(({ userId }) => userId);
  await tendEntrants(tx, arena, entrants, { mayPair: false });
  await queueNews(tx, arena, 'start', userIds);
}

/** Ends an arena with no result, and tells everyone who has joined. */
export async function callOff(
  tx: GameTransaction,
  arena: Arena,
  phase: 'lapsed' | 'cancelled',
): Promise<Arena> {
  const entrants = await loadStandings(tx.referee.store, arena.id);
  const others = entrants.map(({ userId }) => userId).filter((userId) => userId !== tx.action?.userId);
  if (others.length > 0) await queueResult(tx, arena, others);
  return ended(tx, arena, phase);
}

/** A finished arena keeps nothing that only its clock needed. */
function ended({ now }: GameTransaction, arena: Arena, phase: Arena['phase']): Arena {
  return { ...arena, phase, departed: [], unannounced: null, endedAt: now };
}

async function finish(tx: GameTransaction, arena: Arena): Promise<Arena> {
  const { store } = tx.referee;
  const [entrants, { top, joined }] = await Promise.all([
    loadStandings(store, arena.id),
    // These are read in the commit, so that a player who is being banned or erased cannot stay on the podium.
    loadTop(store, arena.id, tx),
  ]);
  const winnerId = top[0] && top[0].score > 0 ? top[0].userId : null;
  const counted = new Set([
    ...arena.departed,
    ...entrants.flatMap((entrant) => countedAs(entrant, tx.now) ?? []),
  ]);
  const gaveTitle = winnerId !== null && counted.size >= PLAYERS_FOR_A_TITLE;
  if (gaveTitle) await awardTitle(tx, arena, winnerId);
  const medallists = medallistsOf(top).map(({ userId }) => userId);
  await queueResult(tx, arena, medallists);
  return { ...ended(tx, arena, 'over'), top, joined, winnerId, gaveTitle };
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
