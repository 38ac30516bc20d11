import { endGroup, idleIn } from '../../rules/group.js';
import { blankOut, isKnownUser, placeholderId } from '../documents/fields.js';
import { turnLength } from '../documents/game-fields.js';
import { ERASED_STAKE, type GroupGame } from '../documents/group.js';
import type { GameKind } from '../game/kind.js';
import { removeLiveGame } from '../game/live-games.js';
import { withoutTokens } from '../game/public-game.js';
import { clockStart } from '../game/shown.js';
import { shownDeadline } from '../game/turns.js';
import { addThrow, checkGroupClock, finishIfAllHaveThrown } from './play.js';

/** A group is `playing` from its first post, a round at a time, until it is `over`. It enters no record. */
export const groupKind: GameKind<GroupGame> = {
  move: addThrow,
  // Leaving would be an escape from losing. An idle player is dealt with when the round ends.
  forfeit: async () => ({ refused: 'noMatch' }),

  async remove(tx, game, userId, why) {
    await removeLiveGame(tx, game, [userId]);
    // Where a loser is sought, an erased player stays in without a name, and is thrown for.
    const staysIn = why === 'erased' && game.group.find === 'loser';
    const { [userId]: _removed, ...throws } = game.group.throws;
    const group = { ...game.group, throws, stillIn: game.group.stillIn.filter((id) => id !== userId) };
    const playerIds = group.rounds === 0 ? game.playerIds.filter((id) => id !== userId) : game.playerIds;
    const hasLostPlayer =
      game.hasLostPlayer || userId in game.group.throws || game.group.stillIn.includes(userId);
    const without = withoutUser(staysIn ? game : { ...game, group, playerIds, hasLostPlayer }, userId);
    // A ban does not erase the stake's words.
    const left =
      why === 'banned'
        ? { ...without, stake: game.stake, stakeAuthorId: game.stakeAuthorId ?? game.hostId }
        : without;
    // Somebody must be able to press Reveal.
    const hostId = left.hostId ?? left.playerIds.find(isKnownUser) ?? null;
    return { game: await finishIfAllHaveThrown(tx, { ...left, hostId }) };
  },

  async retract(tx, game) {
    await removeLiveGame(tx, game, [game.hostId]);
    const group = endGroup(game.group, { reason: 'unshown', found: null });
    return { ...game, group, phase: 'over', endedAt: tx.now };
  },

  // A throw counts until the clock has really ended its round.
  endIfOutOfTime: async () => undefined,
  onAlarm: checkGroupClock,
  markShown(game, { userId, version, at }) {
    const { turn } = game;
    if (turn.shown || userId !== null || version < turn.version) return game;
    const deadline = Math.max(turn.deadline, clockStart(game, at) + turnLength(game));
    return { ...game, turn: { ...turn, shown: true, deadline } };
  },
  idlePlayers: ({ group, turn }) =>
    idleIn(group)
      .filter(isKnownUser)
      .map((userId) => ({ userId, openedIn: turn.version, deadline: turn.deadline })),
  withoutUser,
  toPublic(referee, game) {
    const { throws, ...group } = game.group;
    const deadline = shownDeadline(referee, game, game.turn.deadline);
    return { ...withoutTokens(game), group, thrownBy: Object.keys(throws), turn: { ...game.turn, deadline } };
  },
  hiddenMove: (game, userId) => game.group.throws[userId],
  variant: (game) => game.group.variant,
  pace: () => 'live',
  hasOthersStake: (game, userId) => game.stake !== null && game.hostId !== userId,
  playedAs: () => 'group',
};

/** Every throw and the result stand, under a placeholder. */
function withoutUser(game: GroupGame, userId: string): GroupGame {
  const placeholder = placeholderId(game.id, userId);
  const masked = (id: string): string => (id === userId ? placeholder : id);
  const { throws, stillIn, lastRound, ending } = game.group;
  const group = {
    ...game.group,
    throws: Object.fromEntries(Object.entries(throws).map(([id, move]) => [masked(id), move])),
    stillIn: stillIn.map(masked),
    lastRound: lastRound && {
      ...lastRound,
      players: lastRound.players.map((player) => ({ ...player, userId: masked(player.userId) })),
    },
    ending: ending && { ...ending, found: ending.found && masked(ending.found) },
  };
  const playerIds = game.playerIds.map(masked);
  const without = { ...game, group, playerIds, hostId: blankOut(game.hostId, userId) };
  // The stake still stands, but its words go with whoever wrote or hosted it.
  const isTheirStake = game.hostId === userId || game.stakeAuthorId === userId;
  return isTheirStake ? { ...without, stake: game.stake && ERASED_STAKE, stakeAuthorId: null } : without;
}
