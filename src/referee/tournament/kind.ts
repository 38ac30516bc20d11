import type { Bout } from '../../rules/bracket.js';
import type { Tournament } from '../documents/tournament.js';
import type { GameKind } from '../game/kind.js';
import { type PublicDuel, toPublicDuel, withoutTokens } from '../game/public-game.js';
import { hasRunOut } from '../game/turns.js';
import { boutOf, checkBoutClocks, closeTournament, forfeitBout, moveInBout } from './bouts.js';
import { leaveLobby } from './lobby.js';

/**
 * A tournament is a `lobby` until its host starts it, and `lapsed` if they never do. It is then `playing`,
 * a stage at a time, until it is `over`. It can be `cancelled` at any point.
 */
export const tournamentKind: GameKind<Tournament> = {
  move: moveInBout,
  async forfeit(tx, game, userId) {
    const change = await (game.phase === 'lobby' ? leaveLobby : forfeitBout)(tx, game, userId);
    return { ...change, gaveUp: 'leftTournament' };
  },
  async endIfOutOfTime(tx, game) {
    const hasLapsed = game.phase === 'lobby' && hasRunOut(tx, game, game.closesAt);
    return hasLapsed ? closeTournament(tx, game, 'lapsed') : undefined;
  },
  onAlarm: checkBoutClocks,
  withoutUser(game, userId) {
    const blank = (id: string | null): string | null => (id === userId ? null : id);
    return { ...game, hostId: blank(game.hostId), entrants: game.entrants.map(blank) };
  },
  toPublic(referee, game) {
    const toPublicBout = (bout: Bout): Bout<PublicDuel> =>
      bout.state === 'running' ? { ...bout, duel: toPublicDuel(referee, game, bout.duel) } : bout;
    const stages = game.bracket.stages.map((stage) => stage.map(toPublicBout));
    return { ...withoutTokens(game), bracket: { ...game.bracket, stages } };
  },
  hiddenMove(game, userId) {
    const own = boutOf(game, userId);
    return own?.bout.duel.hidden[own.seat] ?? undefined;
  },
  variant: (game) => game.variant,
  playedAs: () => 'tournament',
};
