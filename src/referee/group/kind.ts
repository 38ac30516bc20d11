import { idleIn } from '../../rules/group.js';
import { blankOut } from '../documents/fields.js';
import { turnLength } from '../documents/game-fields.js';
import type { GroupGame } from '../documents/group.js';
import type { GameKind } from '../game/kind.js';
import { removeLiveGame } from '../game/live-games.js';
import { withoutTokens } from '../game/public-game.js';
import { clockStart } from '../game/shown.js';
import { shownDeadline } from '../game/turns.js';
import { addThrow, checkGroupClock } from './play.js';

/** A group is `playing` from its first post, a round at a time, until it is `over`. It enters no record. */
export const groupKind: GameKind<GroupGame> = {
  move: addThrow,
  // Leaving would be an escape from losing. An idle player is dealt with when the round ends.
  forfeit: async () => ({ refused: 'noMatch' }),
  expel: async (tx, game, userId) => {
    await removeLiveGame(tx, game, [userId]);
    return { game: withoutUser(game, userId) };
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
    idleIn(group).map((userId) => ({ userId, openedIn: turn.version, deadline: turn.deadline })),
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

function withoutUser(game: GroupGame, userId: string): GroupGame {
  const { [userId]: _erased, ...throws } = game.group.throws;
  const { ending, stillIn } = game.group;
  const group = {
    ...game.group,
    throws,
    stillIn: stillIn.filter((id) => id !== userId),
    ending: ending && { ...ending, found: blankOut(ending.found, userId) },
  };
  const playerIds = game.playerIds.filter((id) => id !== userId);
  const without = { ...game, group, playerIds, hostId: blankOut(game.hostId, userId) };
  // The stake is a user's own words, so it goes with whoever wrote it or hosts it.
  const isTheirStake = game.hostId === userId || game.stakeAuthorId === userId;
  return isTheirStake ? { ...without, stake: null, stakeAuthorId: null } : without;
}
