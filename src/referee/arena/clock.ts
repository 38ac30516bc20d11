import { isDeepStrictEqual } from 'node:util';
import { MINUTE, SECOND } from '../../base/time.js';
import { PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import type { Arena } from '../documents/arena.js';
import type { InteractionToken } from '../documents/game-fields.js';
import { isUsable } from '../game/tokens.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { isNewAccount } from '../records/new-accounts.js';
import { awardTitle } from '../records/titles.js';
import { WAITS_FOR_A_PRESS } from './booking.js';
import { pairFreeEntrants } from './pairing.js';
import { loadEntrants, loadTop, rankedIds } from './standings.js';

/** Pairing in rounds gathers enough free players to choose from, and leaves time to read a result. */
const PAIR_EVERY = 2 * SECOND;
export const REDRAW_EVERY = 3 * SECOND;
/** The public board moves to a new post when its token has less than this left. */
const REPOST_WITH_LEFT = 2 * MINUTE;

/** Does whatever is due in a live arena: its start, its end, or a round of pairings and a look at the standings. */
export async function wakeArena(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now } = tx;
  if (now < arena.wakeAt) return { game: arena };
  if (arena.phase === 'playing')
    return now >= arena.endsAt ? finishArena(tx, arena) : pairAndRedraw(tx, arena);
  if (now < arena.startsAt) {
    return {
      game: {
        ...arena,
        ...(await loadTop(tx.referee.store, arena.id)),
        drawnAt: now,
        wakeAt: arena.startsAt,
      },
    };
  }
  if (canAnnounce(tx, arena)) return announceIfPossible(tx, openArena(tx, arena));
  const lapsesAt = arena.startsAt + WAITS_FOR_A_PRESS;
  return {
    game: now >= lapsesAt ? { ...arena, phase: 'lapsed', endedAt: now } : { ...arena, wakeAt: lapsesAt },
  };
}

/** An arena that opens late still runs for all of its minutes. */
export function openArena({ now }: GameTransaction, arena: Arena): Arena {
  const lateBy = now - arena.startsAt > PAIR_EVERY ? now - arena.startsAt : 0;
  const times = {
    startsAt: arena.startsAt + lateBy,
    endsAt: arena.endsAt + lateBy,
    wakeAt: now + PAIR_EVERY,
  };
  return { ...arena, ...times, phase: 'playing', unannounced: 'start' };
}

/** Hands over the announcement that is owed, if there is a way to send it. */
export async function announceIfPossible(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { store } = tx.referee;
  const { unannounced, winnerId } = arena;
  if (unannounced === null || !canAnnounce(tx, arena)) return { game: arena };
  const everyone = unannounced === 'start' ? await loadEntrants(store, await rankedIds(store, arena.id)) : [];
  const userIds = winnerId ? [winnerId] : everyone.map(({ userId }) => userId);
  return { game: { ...arena, unannounced: null }, announcement: { of: unannounced, userIds } };
}

function canAnnounce({ now }: GameTransaction, { botMayPost, lastPass }: Arena): boolean {
  return botMayPost || isUsable(lastPass, now + SECOND);
}

async function pairAndRedraw(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { now } = tx;
  const related = await pairFreeEntrants(tx, arena);
  const { top, joined } =
    now >= arena.drawnAt + REDRAW_EVERY ? await loadTop(tx.referee.store, arena.id) : arena;
  const isSilent =
    now < arena.drawnAt + REDRAW_EVERY || (isDeepStrictEqual(top, arena.top) && joined === arena.joinedDrawn);
  const lastPass = newestToken([arena, ...related]);
  const wakeAt = Math.min(now + PAIR_EVERY, arena.endsAt);
  const game = {
    ...arena,
    lastPass,
    wakeAt,
    ...(!isSilent && { top, joined, joinedDrawn: joined, drawnAt: now }),
  };

  // A press of Join is answered privately, so nothing renews the public board's token but a new post.
  const isRunningOut =
    arena.board !== null && !isUsable(arena.board, Math.min(now + REPOST_WITH_LEFT, arena.endsAt + SECOND));
  const shouldRepost =
    isRunningOut && isUsable(lastPass, now + 2 * REPOST_WITH_LEFT) && now >= arena.repostedAt + MINUTE;
  return shouldRepost
    ? { game: { ...game, repostedAt: now }, related, pings: [] }
    : { game, related, isSilent };
}

export async function finishArena(tx: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const { store } = tx.referee;
  const [entrants, { top, joined }] = await Promise.all([
    loadEntrants(store, await rankedIds(store, arena.id)),
    loadTop(store, arena.id),
  ]);
  const winnerId = top[0] && top[0].score > 0 ? top[0].userId : null;
  const counted = entrants.filter(
    ({ userId, sheet }) => sheet.wins + sheet.losses > 0 && !isNewAccount(userId, tx.now),
  );
  const gaveTitle = winnerId !== null && counted.length >= PLAYERS_FOR_A_TITLE;
  if (gaveTitle) await awardTitle(tx, arena, winnerId);
  const lastPass = newestToken([arena, ...entrants]);
  return announceIfPossible(tx, {
    ...arena,
    phase: 'over',
    top,
    joined,
    winnerId,
    gaveTitle,
    lastPass,
    unannounced: 'end',
    endedAt: tx.now,
  });
}

function newestToken(
  games: readonly { readonly lastPass: InteractionToken | null }[],
): InteractionToken | null {
  return games.flatMap(({ lastPass }) => lastPass ?? []).sort((a, b) => b.issuedAt - a.issuedAt)[0] ?? null;
}
