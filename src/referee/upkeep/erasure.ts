import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { SECOND } from '../../base/time.js';
import type { Collection, Store } from '../../store/types.js';
import { kindOf } from '../actions/kinds.js';
import { championRoles } from '../documents/champion-role.js';
import { collectionNamed } from '../documents/collections.js';
import { erasures } from '../documents/erasure.js';
import { games } from '../documents/game.js';
import { histories, withoutOpponent } from '../documents/history.js';
import { type DocumentRef, formatRef, parseRef, seasonIndex, userIndex } from '../documents/indexes.js';
import { outboxes, outboxWithout } from '../documents/outbox.js';
import { ladderIndex, players } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import { pastSeasons, seasonWithout } from '../documents/season.js';
import { FIRST_SEASON, loadServer, servers, serverWithout } from '../documents/server.js';
import { changeGame, commit, type GameTransaction } from '../game/commit.js';
import { stopPostponing } from '../game/outbox.js';
import type { Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import { takeRoleFrom } from '../records/champion-role.js';

/** This many take about a second. Whatever is left over is erased by the erasure's alarm. */
const DOCUMENTS_AT_A_TIME = 500;
const RESUME_AFTER = 5 * SECOND;

/** Once this is committed the erasure will happen, whatever becomes of the process. */
export function beginErasure({ store, now }: Referee, userId: string): Promise<void> {
  return store.update(userId, async (transaction) => {
    await transaction.discard(erasures, userId);
    transaction.put(erasures, userId, { resumeAt: now() + RESUME_AFTER });
  });
}

/**
 * Erases documents that name the user, and resolves to true once none is left. Each step stands alone, so
 * it can be cut off, or run twice at once.
 */
export async function continueErasure(referee: Referee, userId: string): Promise<boolean> {
  const { store } = referee;
  const index = userIndex(userId);
  for (let erased = 0; erased < DOCUMENTS_AT_A_TIME; erased++) {
    // Games sort before records in the index, and they must go first, since a forfeit writes records.
    const [member] = await store.members(index, { limit: 1 });
    if (member === undefined) {
      await store.update(userId, (transaction) => transaction.discard(erasures, userId));
      await store.purge();
      return true;
    }
    const ref = parseRef(member);
    if (ref.collection === games.name) await leaveGame(referee, ref.id, userId);
    else await unlistIfLost(store, ref, userId);
    await commit(referee, ref.id, null, (tx) => erase(tx, ref, userId));
    // A missing or damaged document leaves its entry behind, and the next step would meet it again.
    await store.removeStaleEntry(index, { member, score: 0 }, collectionNamed(ref.collection), ref.id);
    await yieldToEventLoop();
  }
  return false;
}

async function leaveGame(referee: Referee, gameId: string, userId: string): Promise<void> {
  let hasNews = false;
  await changeGame(referee, gameId, null, async (tx, before) => {
    const kind = kindOf(before);
    const isOver = before.endedAt !== null;
    // A player's part in an arena can be over a moment before the arena is.
    const removed =
      isOver && !kind.partOf ? { game: before } : await kind.remove(tx, before, userId, 'erased');
    const left = isRefusal(removed) ? before : removed.game;
    const game = kind.withoutUser(left, userId) ?? left;
    hasNews = await stopPostponing(tx, gameId);
    // A finished board is left as it is if a redraw would take its stake away.
    return {
      game,
      isInvisible: isOver && 'stake' in game && 'stake' in before && game.stake !== before.stake,
    };
  });
  // The game may be deleted next, so its other players are told now.
  if (hasNews) await referee.onOutbox(gameId);
}

/** A lost record cannot say which of its server's indexes list it, so each that might is tried. */
async function unlistIfLost(store: Store, ref: DocumentRef, userId: string): Promise<void> {
  const collection = collectionNamed(ref.collection);
  const isRecord = collection === players || collection === rivalries;
  if (!isRecord || (await store.get(collection, ref.id))) return;
  const [guildId = ''] = ref.id.split(':');
  await store.removeStaleEntry(seasonIndex(guildId), { member: formatRef(ref) }, collection, ref.id);
  if (collection !== players) return;
  for (let { season } = await loadServer(store, guildId); season >= FIRST_SEASON; season--) {
    await store.removeStaleEntry(ladderIndex(guildId, season), { member: userId }, players, ref.id);
    await yieldToEventLoop();
  }
}

/** Deletes a document, unless it also belongs to other people and can do without this user. */
async function erase(
  transaction: GameTransaction,
  { collection, id }: DocumentRef,
  userId: string,
): Promise<void> {
  async function keep<T>(shared: Collection<T>, without: (document: T) => T | undefined): Promise<void> {
    const document = await transaction.get(shared, id);
    const kept = document && without(document);
    return kept ? transaction.put(shared, id, kept) : transaction.discard(shared, id);
  }

  switch (collection) {
    case servers.name: {
      // A damaged server is left for the operator, since it also holds everyone's season.
      const server = await transaction.get(servers, id);
      return server && transaction.put(servers, id, serverWithout(server, userId));
    }
    case championRoles.name:
      return takeRoleFrom(transaction, id, userId, { isErased: true });
    case outboxes.name:
      return keep(outboxes, (outbox) => outboxWithout(outbox, userId));
    case pastSeasons.name:
      return keep(pastSeasons, (past) => seasonWithout(past, userId));
    case histories.name:
      return keep(histories, (history) =>
        history.userId === userId ? undefined : withoutOpponent(history, userId),
      );
    case games.name:
      // `leaveGame` has already taken the user out of a game that can do without them.
      return keep(games, (game) => kindOf(game).withoutUser(game, userId) && game);
    default:
      return transaction.discard(collectionNamed(collection), id);
  }
}
