import { SECOND } from '../../base/time.js';
import type { Transaction } from '../../store/types.js';
import { changeGame } from '../actions/commit.js';
import type { GameUpdate } from '../actions/game-update.js';
import { kindOf } from '../actions/kinds.js';
import { COLLECTIONS } from '../documents/collections.js';
import { erasures } from '../documents/erasure.js';
import { games } from '../documents/game.js';
import { type DocumentRef, parseRef, userIndex } from '../documents/indexes.js';
import { servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';

const DOCUMENTS_PER_COMMIT = 50;
const RESUME_AFTER = 5 * SECOND;

/** Once this is committed the erasure will happen, whatever becomes of the process. */
export function beginErasure({ store, now }: Referee, userId: string): Promise<void> {
  return store.update(userId, async (transaction) => {
    await transaction.get(erasures, userId);
    transaction.put(erasures, userId, { resumeAt: now() + RESUME_AFTER });
  });
}

/**
 * Erases whatever names the user, until nothing does. Each change stands alone, so it can be cut off,
 * or run twice at once. `show` gets each game that changed.
 */
export async function finishErasure(
  referee: Referee,
  userId: string,
  show: (update: GameUpdate) => void,
): Promise<void> {
  const { store } = referee;
  for (;;) {
    const refs = (await store.range(userIndex(userId), { limit: DOCUMENTS_PER_COMMIT })).map(({ member }) =>
      parseRef(member),
    );
    if (refs.length === 0) break;
    // Games go first, since a forfeit writes records. Their name sorts first in the index too.
    const gameIds = refs.filter(({ collection }) => collection === games.name).map(({ id }) => id);
    for (const gameId of gameIds) await eraseFromGame(referee, gameId, userId, show);
    if (gameIds.length > 0) continue;
    await store.update(userId, (transaction) =>
      Promise.all(refs.map((ref) => erase(transaction, ref, userId))),
    );
  }
  await store.update(userId, async (transaction) => {
    if (await transaction.get(erasures, userId)) transaction.delete(erasures, userId);
  });
}

async function eraseFromGame(
  referee: Referee,
  gameId: string,
  userId: string,
  show: (update: GameUpdate) => void,
): Promise<void> {
  const update = await changeGame(referee, gameId, null, async (tx, game) => {
    const forfeited = game.endedAt === null ? await kindOf(game).forfeit(tx, game, userId) : { game };
    const change = isRefusal(forfeited) ? { game } : forfeited;
    return { ...change, game: kindOf(game).withoutUser(change.game, userId) ?? change.game };
  });
  if (isRefusal(update)) return;
  if (update.changed) show(update);
  await referee.store.update(gameId, async (transaction) => {
    const game = await transaction.get(games, gameId);
    if (game && !kindOf(game).withoutUser(game, userId)) transaction.delete(games, gameId);
  });
}

async function erase(
  transaction: Transaction,
  { collection, id }: DocumentRef,
  userId: string,
): Promise<void> {
  if (collection === servers.name) {
    const server = await transaction.get(servers, id);
    if (server)
      transaction.put(servers, id, { ...server, champions: server.champions.filter((c) => c !== userId) });
    return;
  }
  const kind = COLLECTIONS.find(({ name }) => name === collection);
  if (!kind) throw new Error(`The index of a user lists an unknown collection, ${collection}.`);
  if (await transaction.get(kind, id)) transaction.delete(kind, id);
}
