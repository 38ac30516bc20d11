import { commitmentOf, hashOf } from '../../computer/commitment.js';
import type { Duel } from '../../rules/duel.js';
import type { Computer, MatchGame } from '../documents/match.js';
import type { GameKind } from '../game/kind.js';
import { type PublicComputer, toPublicDuel, withoutTokens } from '../game/public-game.js';
import { markShown } from '../game/shown.js';
import { retractChallenge } from './challenges.js';
import { checkMatchClock, forfeitMatch, idlePlayersOf, moveInMatch, seatOf, timeOutMatch } from './play.js';
import { isSlow, markTold } from './slow.js';

/**
 * A match against the computer starts as `playing`. A duel starts as a `challenge`, which is `declined`,
 * `withdrawn` or `lapsed` unless someone accepts it. Either is `over` after points, a forfeit or a time-out.
 */
export const matchKind: GameKind<MatchGame> = {
  move: moveInMatch,
  forfeit: forfeitMatch,
  remove: (tx, game, userId, why) =>
    forfeitMatch(tx, { ...game, endedByBan: why === 'banned', endedByErasure: why === 'erased' }, userId),
  retract: retractChallenge,
  endIfOutOfTime: timeOutMatch,
  onAlarm: checkMatchClock,
  markShown(game, showing) {
    const duel = markShown(game, game.duel, [game.challengerId, game.opponentId], showing);
    return duel === game.duel ? game : { ...game, duel };
  },

  markTold(game, userId, at) {
    const seat = seatOf(game, userId);
    return isSlow(game) && seat !== undefined ? markTold(game, seat, at) : game;
  },

  wasTold: (game, userId) => typeof game.slow?.toldAt[seatOf(game, userId) ?? 0] === 'number',
  idlePlayers: (game) =>
    idlePlayersOf(game)
      .filter((userId) => game.phase === 'playing' || userId === game.opponentId)
      .map((userId) => ({ userId, openedIn: game.duel.turn.version, deadline: game.duel.turn.deadline })),
  withoutUser: () => undefined,
  toPublic: (referee, game) => ({
    ...withoutTokens(game),
    host: game.host && { hasData: game.host.data !== null },
    duel: toPublicDuel(referee, game, game.duel),
    computer: game.computer && toPublicComputer(game.computer, game.duel),
  }),
  hiddenMove(game, userId) {
    const seat = seatOf(game, userId);
    return seat === undefined ? undefined : (game.duel.hidden[seat] ?? undefined);
  },
  variant: (game) => game.duel.match.variant,
  pace: (game) => (game.computer ? 'solo' : game.slow ? 'slow' : 'live'),
  hasOthersStake: (game, userId) =>
    (game.stake !== null || Boolean(game.host?.data)) && game.challengerId !== userId,
  playedAs: (game) => (game.computer ? 'solo' : 'duel'),
};

/** The computer's habit is revealed only when the match is over, and its move only as a hash. */
function toPublicComputer({ nonce, habit, ...computer }: Computer, duel: Duel): PublicComputer {
  const move = duel.hidden[1];
  return {
    ...computer,
    habit: duel.ending && habit,
    seal: move && commitmentOf(move, nonce),
    lastSeal: computer.proof && hashOf(computer.proof),
  };
}
