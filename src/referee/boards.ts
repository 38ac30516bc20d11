import type { Variant } from '../rules/variants.js';
import { retractChallenge } from './challenges.js';
import { type Anchor, games, type Pass, tournamentIndex } from './documents/game.js';
import type { Action, Referee } from './referee.js';
import type { Refusal } from './refusals.js';
import { findOwnGame } from './seats.js';
import { type Report, supersedes, toReport } from './table.js';

export interface Relocation {
  readonly report: Report;
  /** The post that is no longer the board. */
  readonly retired: Anchor | null;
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

export async function lookAt(referee: Referee, gameId: string): Promise<Report | Refusal> {
  const game = await referee.store.get(games, gameId);
  return game ? toReport(referee, { game }) : { refused: 'gone' };
}

/** Makes a new post the game's board. It is called once the post exists, so a failed one costs nothing. */
export function relocateBoard(
  referee: Referee,
  gameId: string,
  post: Anchor,
): Promise<Relocation | undefined> {
  return referee.store.update(gameId, async (transaction) => {
    const before = await transaction.get(games, gameId);
    if (!before || !supersedes(post, before.board)) return undefined;
    // A press on the new post may have got here first, with a newer pass.
    if (before.board?.messageId === post.messageId) {
      return { report: toReport(referee, { game: before }), retired: null };
    }
    const { token, issuedAt } = post;
    const isNewest = issuedAt > (before.lastPass?.issuedAt ?? 0);
    const game = { ...before, board: post, lastPass: isNewest ? { token, issuedAt } : before.lastPass };
    transaction.put(games, gameId, game);
    return { report: toReport(referee, { game }), retired: before.board };
  });
}

/** Puts back the passes that `failed` replaced, since one whose answer never arrived is good for nothing. */
export function revokePass(referee: Referee, report: Report, failed: Pass): Promise<Report | undefined> {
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
    return toReport(referee, { game, call: game.kind === 'tournament' ? report.call : undefined });
  });
}
