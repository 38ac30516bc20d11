import { isKnownUser } from '../documents/fields.js';
import { games, isOfKind, loadGame } from '../documents/game.js';
import { ERASED_STAKE } from '../documents/group.js';
import { type Change, changeGame, createGame, type GameTransaction, type Ruling } from '../game/commit.js';
import { queueNews } from '../game/outbox.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import { type GroupOptions, newGroup, reveal } from '../group/play.js';
import { groupsHere } from './list-games.js';

export function openGroup(referee: Referee, action: Action, options: GroupOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newGroup(tx, action, options));
}

/** Everyone may press Rematch, so a press while the new group is open must not open another. */
export function reopenGroup(
  referee: Referee,
  action: Action,
  gameId: string,
  { hadStake, ...options }: GroupOptions & { readonly hadStake: boolean },
): Promise<Ruling> {
  const create = async (tx: GameTransaction): Promise<Change | Refusal> => {
    const [old, open] = await Promise.all([loadGame(tx, 'group', gameId), groupsHere(referee.store, action)]);
    if (open.some(({ id, rematchOf }) => rematchOf === gameId || id === old?.rematchId))
      return { refused: 'rematchOpen' };
    const copiedStake = old?.stake &&
      old.stake !== ERASED_STAKE && { stake: old.stake, stakeAuthorId: old.stakeAuthorId ?? old.hostId };
    const change = await newGroup(tx, action, { ...options, ...copiedStake, rematchOf: gameId });
    if (isRefusal(change)) return change;
    const notice = !copiedStake && (hadStake || old?.stake) ? 'stakeLost' : undefined;
    if (!old) return { ...change, notice };
    // Only a game's first rematch pings its players, or one button could ping them for ever.
    const others =
      old.rematchId === null ? old.playerIds.filter((id) => isKnownUser(id) && id !== action.userId) : [];
    if (others.length > 0) await queueNews(tx, change.game, 'start', others);
    tx.put(games, gameId, { ...old, rematchId: action.id });
    return { ...change, notice };
  };
  return createGame(referee, action, create, gameId);
}

export function revealGroup(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  return changeGame(referee, gameId, action, async (tx, game) =>
    isOfKind(game, 'group') ? reveal(tx, game, action.userId) : { refused: 'unknown' },
  );
}
