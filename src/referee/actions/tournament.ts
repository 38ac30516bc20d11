import { createGame, type Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import type { GameOptions } from '../game/terms.js';
import { chooseInLobby, type LobbyChoice, newLobby } from '../tournament/lobby.js';
import { actOn } from './play.js';

export function openLobby(referee: Referee, action: Action, options: GameOptions): Promise<Ruling> {
  return createGame(referee, action, (tx) => newLobby(tx, action, options));
}

export function pressInLobby(
  referee: Referee,
  action: Action,
  gameId: string,
  choice: Exclude<LobbyChoice, 'cancel'>,
): Promise<Ruling> {
  return actOn('tournament', referee, action, gameId, (tx, game) => chooseInLobby(tx, game, action, choice));
}
