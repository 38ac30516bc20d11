import { type Game, games } from '../documents/game.js';
import type { BoardMessage, InteractionToken } from '../documents/game-fields.js';
import type { Action, Referee } from '../game/referee.js';
import type { Showing } from '../game/shown.js';
import { isNewestPost } from '../game/tokens.js';
import { retractChallenge } from '../match/challenges.js';
import { changeGame, commit, type Ruling } from './commit.js';
import { type GameUpdate, toGameUpdate } from './game-update.js';
import { kindOf } from './kinds.js';

export async function lookAt(referee: Referee, gameId: string): Ruling {
  const game = await referee.store.get(games, gameId);
  return game ? toGameUpdate(referee, { game }) : { refused: 'gone' };
}

/** Gives a player a private board, which is then kept current like any other. */
export function openPrivateBoard(referee: Referee, action: Action, gameId: string): Ruling {
  return changeGame(referee, gameId, action, async (_, game) => ({ game }));
}

export function saveShowings(referee: Referee, gameId: string, showings: readonly Showing[]): Promise<void> {
  return changeQuietly(referee, gameId, (game) =>
    game.endedAt === null ? showings.reduce(kindOf(game).markShown, game) : game,
  );
}

/** A board whose token is refused is still there to link to, so it only has its token marked as expired. */
export function forgetBoard(
  referee: Referee,
  gameId: string,
  { token }: BoardMessage,
  why: 'deleted' | 'token refused',
): Promise<void> {
  return changeQuietly(referee, gameId, (game) => {
    const privateBoards = Object.fromEntries(
      Object.entries(game.privateBoards).filter(([, board]) => board.token !== token),
    );
    if (game.board?.token !== token) return { ...game, privateBoards };
    return { ...game, board: why === 'deleted' ? null : { ...game.board, issuedAt: 0 } };
  });
}

/** Commits a change that no board shows, and so leaves the game's version alone. */
function changeQuietly({ store }: Referee, gameId: string, change: (game: Game) => Game): Promise<void> {
  return store.update(gameId, async (transaction) => {
    const before = await transaction.get(games, gameId);
    const game = before && change(before);
    if (game && game !== before) transaction.put(games, gameId, game);
  });
}

/**
 * Makes a new post the game's public board, and says which post that was before. It is called once the
 * post exists, so that a post which fails costs nothing.
 */
export function moveBoard(
  referee: Referee,
  gameId: string,
  post: BoardMessage,
): Promise<{ update: GameUpdate; oldBoard: BoardMessage | null } | undefined> {
  return commit(referee, gameId, null, async (tx) => {
    const before = await tx.get(games, gameId);
    if (!before || !isNewestPost(post, before.board)) return undefined;
    // A press on the new post may have got here first, with a newer token.
    if (before.board?.messageId === post.messageId) {
      return { update: toGameUpdate(referee, { game: before }), oldBoard: null };
    }
    const { token, issuedAt } = post;
    const isNewest = issuedAt > (before.lastPass?.issuedAt ?? 0);
    const game = { ...before, board: post, lastPass: isNewest ? { token, issuedAt } : before.lastPass };
    tx.put(games, gameId, game);
    const isSameMessage = before.board?.token === token && !post.followUp;
    return { update: toGameUpdate(referee, { game }), oldBoard: isSameMessage ? null : before.board };
  });
}

/** A token whose first answer never reached Discord is dead, so this puts back the ones that it replaced. */
export function revokeToken(
  referee: Referee,
  { game: { id }, earlierTokens, pings }: GameUpdate,
  failed: InteractionToken,
): Promise<GameUpdate | undefined> {
  const hasFailed = (stored: InteractionToken | null): boolean => stored?.token === failed.token;
  return commit(referee, id, null, async (tx) => {
    const before = await tx.get(games, id);
    if (!before) return undefined;
    const privateBoards = Object.entries(before.privateBoards).flatMap(([userId, board]) => {
      const kept = hasFailed(board) ? earlierTokens?.privateBoards[userId] : board;
      return kept ? [[userId, kept] as const] : [];
    });
    let game: Game = {
      ...before,
      board: hasFailed(before.board) ? (earlierTokens?.board ?? null) : before.board,
      lastPass: hasFailed(before.lastPass) ? (earlierTokens?.lastPass ?? null) : before.lastPass,
      privateBoards: Object.fromEntries(privateBoards),
    };
    if (game.phase === 'challenge' && before.board && !game.board) {
      game = { ...(await retractChallenge(tx, game, Boolean(pings?.length))), version: game.version + 1 };
    }
    tx.put(games, id, game);
    return { ...toGameUpdate(referee, { game, pings: game.endedAt ? undefined : pings }), changed: true };
  });
}
