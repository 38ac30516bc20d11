import type { Variant } from '../rules/variants.js';
import { type Anchor, games, tournamentIndex } from './documents/game.js';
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
    const game = { ...before, board: post };
    transaction.put(games, gameId, game);
    return { report: toReport(referee, { game }), retired: before.board };
  });
}
