import { SECOND } from '../../base/time.js';
import { PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import type { Arena } from '../documents/arena.js';
import { isUsable } from '../game/tokens.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { isNewAccount } from '../records/new-accounts.js';
import { awardTitle } from '../records/titles.js';
import { WAITS_FOR_A_PRESS } from './booking.js';
import { pairFreeEntrants } from './pairing.js';
import { bestToken, refreshBoard } from './public-board.js';
import { loadEntrants, loadTop, rankedIds } from './standings.js';

/** Pairing in rounds gathers enough free players to choose from, and leaves time to read a result. */
const PAIR_EVERY = 2 * SECOND;
/** A move that was made just before the end needs a moment to be committed, and must be in the result. */
const RESULT_AFTER = SECOND;

/** Does whatever is due in a live arena: its start, its end, or a round of pairings and a look at the standings. */
export async function wakeArena(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now, referee } = tx;
  if (now < arena.wakeAt) return { game: arena };
  if (arena.phase === 'booked' && now < arena.startsAt) {
    const signedUp = await loadTop(referee.store, arena.id);
    return { game: { ...arena, ...signedUp, drawnAt: now, wakeAt: arena.startsAt } };
  }
  if (arena.phase === 'booked' || now >= arena.endsAt + RESULT_AFTER) return startOrEndIfDue(tx, arena);

  const related = await pairFreeEntrants(tx, arena);
  const wakeAt = Math.min(now + PAIR_EVERY, arena.endsAt + RESULT_AFTER);
  const lastPass = bestToken([arena, ...related], now);
  return { ...(await refreshBoard(tx, { ...arena, wakeAt, lastPass })), related };
}

/** The alarm calls this, and so does each press of Join, which brings the token that an announcement may need. */
export async function startOrEndIfDue(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  if (arena.phase === 'booked' && tx.now >= arena.startsAt) return announceIfPossible(tx, start(tx, arena));
  const isOver = arena.phase === 'playing' && tx.now >= arena.endsAt + RESULT_AFTER;
  return announceIfPossible(tx, isOver ? await finish(tx, arena) : arena);
}

/** An arena opens only if its players can be told. One that opens late still runs for all of its minutes. */
function start(tx: GameTransaction, arena: Arena): Arena {
  const { now } = tx;
  const lapsesAt = arena.startsAt + WAITS_FOR_A_PRESS;
  if (now >= lapsesAt) return { ...arena, phase: 'lapsed', endedAt: now };
  if (!canAnnounce(tx, arena)) return { ...arena, wakeAt: lapsesAt };
  const lateBy = now - arena.startsAt > PAIR_EVERY ? now - arena.startsAt : 0;
  return {
    ...arena,
    phase: 'playing',
    unannounced: 'start',
    startsAt: arena.startsAt + lateBy,
    endsAt: arena.endsAt + lateBy,
    wakeAt: now + PAIR_EVERY,
    drawnAt: now,
  };
}

async function finish(tx: GameTransaction, arena: Arena): Promise<Arena> {
  const { store } = tx.referee;
  const [entrants, { top, joined }] = await Promise.all([
    loadEntrants(store, await rankedIds(store, arena.id)),
    // These are read in the commit, so that a player who is being banned or erased cannot stay on the podium.
    loadTop(store, arena.id, tx),
  ]);
  const winnerId = top[0] && top[0].score > 0 ? top[0].userId : null;
  const counted = entrants.filter(
    ({ userId, sheet }) => sheet.wins + sheet.losses > 0 && !isNewAccount(userId, tx.now),
  );
  const gaveTitle = winnerId !== null && counted.length >= PLAYERS_FOR_A_TITLE;
  if (gaveTitle) await awardTitle(tx, arena, winnerId);
  return {
    ...arena,
    phase: 'over',
    top,
    joined,
    winnerId,
    gaveTitle,
    lastPass: bestToken([arena, ...entrants], tx.now),
    unannounced: 'end',
    endedAt: tx.now,
  };
}

/** Hands over the announcement that is owed, if there is a way to send it. The start pings everyone who has joined. */
async function announceIfPossible(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { store } = tx.referee;
  const { unannounced } = arena;
  if (unannounced === null || !canAnnounce(tx, arena)) return { game: arena };
  const pinged = unannounced === 'start' ? await loadEntrants(store, await rankedIds(store, arena.id)) : [];
  const userIds = pinged.map(({ userId }) => userId);
  return { game: { ...arena, unannounced: null }, announcement: { of: unannounced, userIds } };
}

function canAnnounce({ now }: GameTransaction, { botMayPost, lastPass }: Arena): boolean {
  return botMayPost || isUsable(lastPass, now + SECOND);
}
