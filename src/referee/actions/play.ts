import type { Game } from '../documents/game.js';
import type { Attempt } from '../game/moves.js';
import type { Action, Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import type { GameOptions } from '../game/terms.js';
import {
  type Change,
  changeGame,
  createGame,
  type GameTransaction,
  type GameUpdate,
} from '../game/transaction.js';
import { hasRunOut } from '../game/turns.js';
import { type Answer, answerChallenge, issueChallenge } from '../match/challenges.js';
import { forfeitMatch, moveInMatch, remindInMatch, timeOutMatch } from '../match/matches.js';
import { chooseInLobby, type LobbyChoice, leaveLobby } from '../tournament/lobby.js';
import {
  checkBoutClocks,
  closeTournament,
  forfeitInTournament,
  moveInTournament,
} from '../tournament/tournaments.js';

type Ruling = Promise<GameUpdate | Refusal>;

/** With no opponent, the challenge is open to anyone. */
export function invite(
  referee: Referee,
  action: Action,
  opponentId: string | null,
  wishes: GameOptions,
): Ruling {
  return createGame(referee, action, (table) => issueChallenge(table, action, opponentId, wishes));
}

export function answerInvitation(referee: Referee, action: Action, gameId: string, reply: Answer): Ruling {
  return actOnLiveGame(referee, action, gameId, async (table, game) =>
    game.kind === 'match' ? answerChallenge(table, game, action.userId, reply) : { refused: 'unknown' },
  );
}

export function pressInLobby(referee: Referee, action: Action, gameId: string, choice: LobbyChoice): Ruling {
  return actOnLiveGame(referee, action, gameId, async (table, game) =>
    game.kind === 'tournament' ? chooseInLobby(table, game, action, choice) : { refused: 'unknown' },
  );
}

export function playMove(referee: Referee, action: Action, gameId: string, attempt: Attempt): Ruling {
  return actOnLiveGame(referee, action, gameId, (table, game) =>
    game.kind === 'match'
      ? moveInMatch(table, game, action.userId, attempt)
      : moveInTournament(table, game, action.userId, attempt),
  );
}

export function forfeitGame(referee: Referee, action: Action, gameId: string): Ruling {
  return actOnLiveGame(referee, action, gameId, (table, game) => giveUp(table, game, action.userId));
}

export function giveUp(table: GameTransaction, game: Game, userId: string): Promise<Change | Refusal> {
  if (game.kind === 'match') return forfeitMatch(table, game, userId);
  return game.phase === 'lobby' ? leaveLobby(table, game, userId) : forfeitInTournament(table, game, userId);
}

/** Does whatever has fallen due in a live game. */
export async function checkClocks(table: GameTransaction, game: Game): Promise<Change> {
  const ended = await endIfRunOut(table, game);
  if (ended) return { game: ended };
  return game.kind === 'match' ? remindInMatch(table, game) : checkBoutClocks(table, game);
}

/** An action on a game that is over, or has just run out, does not count, and only shows how it ended. */
function actOnLiveGame(
  referee: Referee,
  action: Action,
  gameId: string,
  rule: (table: GameTransaction, game: Game) => Promise<Change | Refusal>,
): Ruling {
  return changeGame(referee, gameId, action, async (table, game) => {
    const ended = game.endedAt === null ? await endIfRunOut(table, game) : game;
    return ended ? { game: ended, stale: 'over' } : rule(table, game);
  });
}

async function endIfRunOut(table: GameTransaction, game: Game): Promise<Game | undefined> {
  if (game.kind === 'match') {
    return hasRunOut(table, game, game.duel.turn.deadline) ? timeOutMatch(table, game) : undefined;
  }
  const lapsed = game.phase === 'lobby' && hasRunOut(table, game, game.closesAt);
  return lapsed ? closeTournament(table, game, 'lapsed') : undefined;
}
