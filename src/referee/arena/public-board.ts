// A press of Join is answered privately, so nothing renews the public board's token but a new post.
import { isDeepStrictEqual } from 'node:util';
import { MINUTE, SECOND } from '../../base/time.js';
import type { Arena } from '../documents/arena.js';
import type { InteractionToken } from '../documents/game-fields.js';
import { type GameTokens, isUsable } from '../game/tokens.js';
import type { Change, GameTransaction } from '../game/transaction.js';
import { loadTop } from './standings.js';

export const REDRAW_EVERY = 3 * SECOND;
/** The board moves to a new post when its token has less than this left. */
const REPOST_WITH_LEFT = 2 * MINUTE;
const REPOST_AT_MOST_EVERY = MINUTE;
/** A token with less left would make a post that soon had to move again. */
const WORTH_POSTING_WITH_LEFT = 4 * MINUTE;
/** Discord takes no first answer after this long. */
const ANSWERED_WITHIN = 3 * SECOND;

/** Redraws a running arena's board if its standings have changed, and posts it anew if it cannot be edited much longer. */
export async function refreshBoard({ now, referee }: GameTransaction, arena: Arena): Promise<Change<Arena>> {
  const isDue = now >= arena.drawnAt + REDRAW_EVERY;
  const { top, joined } = isDue ? await loadTop(referee.store, arena.id) : arena;
  const hasChanged = isDue && (joined !== arena.joinedDrawn || !isDeepStrictEqual(top, arena.top));
  const game = hasChanged ? { ...arena, top, joined, joinedDrawn: joined, drawnAt: now } : arena;
  // A new post that pings nobody is a plain board.
  if (needsNewPost(arena, now)) return { game: { ...game, repostedAt: now }, pings: [] };
  return { game, isSilent: !hasChanged };
}

/** A board that was deleted, or whose token a restored backup lacks, comes back too, since it is the way in. */
function needsNewPost({ board, lastPass, endsAt, repostedAt }: Arena, now: number): boolean {
  const neededUntil = Math.min(now + REPOST_WITH_LEFT, endsAt + REDRAW_EVERY);
  return (
    !isUsable(board, neededUntil) &&
    isUsable(lastPass, now + WORTH_POSTING_WITH_LEFT) &&
    now >= repostedAt + REPOST_AT_MOST_EVERY
  );
}

/**
 * The token to post with. A token works only once its press has been answered, and in a busy arena the
 * newest never has been, so a slightly older one is better.
 */
export function bestToken(games: readonly GameTokens[], now: number): InteractionToken | null {
  const newestFirst = games.flatMap(({ lastPass }) => lastPass ?? []).sort((a, b) => b.issuedAt - a.issuedAt);
  const answered = newestFirst.find(({ issuedAt }) => now >= issuedAt + ANSWERED_WITHIN);
  return isUsable(answered, now + WORTH_POSTING_WITH_LEFT) ? answered : (newestFirst[0] ?? null);
}
