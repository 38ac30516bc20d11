import { games, isOfKind, loadGame } from '../documents/game.js';
import type { Ruling } from '../game/commit.js';
import { changeGame, createGame } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal } from '../game/refusals.js';
import type { GroupOptions } from '../group/play.js';
import { newGroup, reveal } from '../group/play.js';

export function openGroup(referee: Referee, action: Action, options: GroupOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newGroup(tx, action, options));
}

/** Everyone may press Rematch, so a press while the new group is open must not open another. */
export function reopenGroup(
  referee: Referee,
  action: Action,
  gameId: string,
  options: GroupOptions,
): Promise<Ruling> {
  return createGame(referee, action, async (tx) => {
    const old = await loadGame(tx, 'group', gameId);
    if (!old) return newGroup(tx, action, options);
    const newer = old.rematchId === null ? undefined : await tx.get(games, old.rematchId);
    if (newer?.endedAt === null) return { refused: 'rematchOpen' };
    const copiedStake = old.stake !== null && {
      stake: old.stake,
      stakeAuthorId: old.stakeAuthorId ?? old.hostId,
    };
    const change = await newGroup(tx, action, { ...options, ...copiedStake });
    if (!isRefusal(change)) tx.put(games, gameId, { ...old, rematchId: action.id });
    return change;
  });
}

export function revealGroup(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  return changeGame(referee, gameId, action, async (tx, game) =>
    isOfKind(game, 'group') ? reveal(tx, game, action.userId) : { refused: 'unknown' },
  );
}
