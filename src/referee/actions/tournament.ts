import { createGame, type Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { type GameOptions, refuseUnlessInCharge } from '../game/terms.js';
import { chooseInLobby, type LobbyChoice, newLobby } from '../tournament/lobby.js';
import { actOn } from './play.js';

export function openLobby(referee: Referee, action: Action, options: GameOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newLobby(tx, action, options));
}

export function pressInLobby(
  referee: Referee,
  action: Action,
  gameId: string,
  choice: LobbyChoice,
): Promise<Ruling> {
  return actOn('tournament', referee, action, gameId, (tx, game) => chooseInLobby(tx, game, action, choice));
}

/** Changes nothing, but refuses someone who could not confirm it. */
export function askToCancelTournament(referee: Referee, action: Action, gameId: string): Promise<Ruling> {
  return actOn(
    'tournament',
    referee,
    action,
    gameId,
    async (_, game) => refuseUnlessInCharge(game, action) ?? { game },
  );
}
