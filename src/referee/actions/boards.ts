import type { Variant } from '../../rules/variants.js';
import { type BoardMessage, games, type InteractionToken, tournamentIndex } from '../documents/game.js';
import type { Action, Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { findOwnGame } from '../game/seats.js';
import { type GameUpdate, supersedes, toGameUpdate } from '../game/transaction.js';
import { retractChallenge } from '../match/challenges.js';

export interface Relocation {
  readonly report: GameUpdate;
  /** The post that is no longer the board. */
  readonly retired: BoardMessage | null;
}

/** The user's own game in the channel or, for an onlooker, its newest tournament. */
export async function findBoard({ store }: Referee, { place, userId }: Action): Promise<string | undefined> {
  const own = await findOwnGame(store, place, userId);
  if (own) return own;
  const [newest] = await store.range(tournamentIndex(place.channelId), { limit: 1, descending: true });
  return newest?.member;
}

export async function variantInPlay(
  { store }: Referee,
  { place, userId }: Action,
): Promise<Variant | undefined> {
  const gameId = await findOwnGame(store, place, userId);
  const game = gameId === undefined ? undefined : await store.get(games, gameId);
  return game?.kind === 'match' ? game.duel.match.variant : game?.variant;
}

export async function lookAt(referee: Referee, gameId: string): Promise<GameUpdate | Refusal> {
  const game = await referee.store.get(games, gameId);
  return game ? toGameUpdate(referee, { game }) : { refused: 'gone' };
}

/** Makes a new post the game's board. It is called once the post exists, so a failed one costs nothing. */
export function relocateBoard(
  referee: Referee,
  gameId: string,
  post: BoardMessage,
): Promise<Relocation | undefined> {
  return referee.store.update(gameId, async (transaction) => {
    const before = await transaction.get(games, gameId);
    if (!before || !supersedes(post, before.board)) return undefined;
    // A press on the new post may have got here first, with a newer pass.
    if (before.board?.messageId === post.messageId) {
      return { report: toGameUpdate(referee, { game: before }), retired: null };
    }
    const { token, issuedAt } = post;
    const isNewest = issuedAt > (before.lastPass?.issuedAt ?? 0);
    const game = { ...before, board: post, lastPass: isNewest ? { token, issuedAt } : before.lastPass };
    transaction.put(games, gameId, game);
    return { report: toGameUpdate(referee, { game }), retired: before.board };
  });
}

/** Puts back the passes that `failed` replaced, since one whose answer never arrived is good for nothing. */
export function revokePass(
  referee: Referee,
  report: GameUpdate,
  failed: InteractionToken,
): Promise<GameUpdate | undefined> {
  const { id } = report.game;
  const { board = null, lastPass = null } = report.replaced ?? {};
  return referee.store.update(id, async (transaction) => {
    const before = await transaction.get(games, id);
    if (!before) return undefined;
    let game = {
      ...before,
      board: before.board?.token === failed.token ? board : before.board,
      lastPass: before.lastPass?.token === failed.token ? lastPass : before.lastPass,
    };
    if (game.phase === 'challenge' && before.board && !game.board) {
      const table = { referee, transaction, now: referee.now(), action: null };
      game = {
        ...(await retractChallenge(table, game, Boolean(report.call?.length))),
        version: game.version + 1,
      };
    }
    transaction.put(games, id, game);
    return toGameUpdate(referee, { game, call: game.kind === 'tournament' ? report.call : undefined });
  });
}
