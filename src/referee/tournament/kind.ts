import { type Bout, runningBouts, updateBout } from '../../rules/bracket.js';
import { blankOut } from '../documents/fields.js';
import type { Tournament } from '../documents/tournament.js';
import type { GameKind } from '../game/kind.js';
import { removeLiveGame } from '../game/live-games.js';
import { type PublicDuel, toPublicDuel, withoutTokens } from '../game/public-game.js';
import { isRefusal } from '../game/refusals.js';
import { markShown } from '../game/shown.js';
import { hasRunOut, shownDeadline } from '../game/turns.js';
import { isNewAccount } from '../records/new-accounts.js';
import {
  boutOf,
  checkBoutClocks,
  closeTournament,
  forfeitBout,
  idlePlayersIn,
  moveInBout,
  stillIn,
} from './bouts.js';
import { leaveLobby } from './lobby.js';

/**
 * A tournament is a `lobby` until its host starts it, and `lapsed` if they never do. It is then `playing`,
 * a stage at a time, until it is `over`. It can be `cancelled` at any point.
 */
export const tournamentKind: GameKind<Tournament> = {
  move: moveInBout,
  async forfeit(tx, game, userId) {
    const change = await (game.phase === 'lobby' ? leaveLobby : forfeitBout)(tx, game, userId);
    return isRefusal(change) ? change : { ...change, notice: 'leftTournament' };
  },
  async retract(tx, game) {
    await removeLiveGame(tx, game, stillIn(game));
    return { ...game, phase: 'cancelled', endedAt: tx.now };
  },

  async remove(tx, game, userId, why) {
    const bannedSeeds =
      why === 'banned' ? [...game.bannedSeeds, game.entrants.indexOf(userId)] : game.bannedSeeds;
    if (game.phase !== 'lobby') return forfeitBout(tx, { ...game, bannedSeeds }, userId);
    // A host can start or cancel a lobby without being in it, so it must pass to someone else.
    const left = await leaveLobby(tx, game, userId);
    return { game: withoutUser(isRefusal(left) ? game : left.game, userId) };
  },
  async endIfOutOfTime(tx, game) {
    const hasLapsed = game.phase === 'lobby' && hasRunOut(tx, game, game.closesAt);
    return hasLapsed ? closeTournament(tx, game, 'lapsed') : undefined;
  },
  onAlarm: checkBoutClocks,
  markShown(game, showing) {
    const bracket = runningBouts(game.bracket).reduce((marked, { seeds, duel }) => {
      const shown = markShown(game, duel, [game.entrants[seeds[0]], game.entrants[seeds[1]]], showing);
      return shown === duel ? marked : updateBout(marked, seeds, shown);
    }, game.bracket);
    return bracket === game.bracket ? game : { ...game, bracket };
  },
  idlePlayers: (game) => idlePlayersIn(game, runningBouts(game.bracket)),
  withoutUser,
  toPublic(referee, game) {
    const toPublicBout = (bout: Bout): Bout<PublicDuel> =>
      bout.state === 'running' ? { ...bout, duel: toPublicDuel(referee, game, bout.duel) } : bout;
    const stages = game.bracket.stages.map((stage) => stage.map(toPublicBout));
    return {
      ...withoutTokens(game),
      hasNewAccounts: game.entrants.some(
        (userId) => userId && isNewAccount(userId, game.endedAt ?? referee.now()),
      ),
      closesAt: shownDeadline(referee, game, game.closesAt),
      bracket: { ...game.bracket, stages },
    };
  },
  hiddenMove(game, userId) {
    const own = boutOf(game, userId);
    return own?.bout.duel.hidden[own.seat] ?? undefined;
  },
  variant: (game) => game.variant,
  pace: () => 'live',
  playedAs: () => 'tournament',
};

function withoutUser(game: Tournament, userId: string): Tournament {
  const entrants = game.entrants.map((entrant) => blankOut(entrant, userId));
  const heir = game.phase === 'lobby' ? entrants[0] : null;
  return {
    ...game,
    entrants,
    hostId: blankOut(game.hostId, userId) ?? heir ?? null,
    cancelledBy: blankOut(game.cancelledBy, userId),
  };
}
