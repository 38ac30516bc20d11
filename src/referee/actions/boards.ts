import type { Variant } from '../../rules/variants.js';
import { type Game, games } from '../documents/game.js';
import type { BoardMessage, InteractionToken } from '../documents/game-fields.js';
import { tournamentIndex } from '../documents/tournament.js';
import { findOwnGame } from '../game/live-games.js';
import type { Action, Referee } from '../game/referee.js';
import { isNewestPost } from '../game/tokens.js';
import { retractChallenge } from '../match/challenges.js';
import { commit, type Ruling } from './commit.js';
import { type GameUpdate, toGameUpdate } from './game-update.js';
import { kindOf } from './kinds.js';

/** The user's own game in the channel or, for an onlooker, its newest tournament. */
export async function findBoard({ store }: Referee, { place, userId }: Action): Promise<string | undefined> {
  const own = await findOwnGame(store, place, userId);
  if (own) return own;
  const [newest] = await store.range(tournamentIndex(place.channelId), { limit: 1, descending: true });
  return newest?.member;
}

export async function variantInPlay({ store }: Referee, action: Action): Promise<Variant | undefined> {
  const gameId = await findOwnGame(store, action.place, action.userId);
  const game = gameId === undefined ? undefined : await store.get(games, gameId);
  return game && kindOf(game).variant(game);
}

export async function lookAt(referee: Referee, gameId: string): Ruling {
  const game = await referee.store.get(games, gameId);
  return game ? toGameUpdate(referee, { game }) : { refused: 'gone' };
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
    return { update: toGameUpdate(referee, { game }), oldBoard: before.board };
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
