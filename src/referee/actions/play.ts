import { type Game, type GameOf, games, isOfKind } from '../documents/game.js';
import { type Change, changeGame, type GameTransaction, type Outcome, type Ruling } from '../game/commit.js';
import type { Action, Referee } from '../game/referee.js';
import { isRefusal, type Refusal } from '../game/refusals.js';
import type { Attempt } from '../game/turns.js';
import { askHost } from '../match/host.js';
import { endIfOutOfTime, kindOf } from './kinds.js';

// What a player can do in a game of any kind. `kindOf` gives the code that knows how that kind is played.

export function playMove(
  referee: Referee,
  action: Action,
  gameId: string,
  attempt: Attempt,
): Promise<Ruling> {
  return actOnLiveGame(referee, action, gameId, (tx, game) =>
    kindOf(game).move(tx, game, action.userId, attempt),
  );
}

/** With `onlyIn`, a game that has left that phase goes on, so that a late Withdraw or Leave costs no match. */
export function forfeitGame(
  referee: Referee,
  action: Action,
  gameId: string,
  onlyIn?: Game['phase'],
): Promise<Ruling> {
  return actOnLiveGame(referee, action, gameId, async (tx, game) =>
    onlyIn && game.phase !== onlyIn ? { game } : kindOf(game).forfeit(tx, game, action.userId),
  );
}

/** The game as it stands, for an action that changes nothing. */
export async function lookAt(referee: Referee, gameId: string): Promise<Ruling> {
  const game = await referee.store.get(games, gameId);
  return game ? { game } : { refused: 'gone' };
}

/** An action on a game that is over, or has just run out of time, does not count and only shows the end. */
export async function actOnLiveGame(
  referee: Referee,
  action: Action,
  gameId: string,
  decide: (tx: GameTransaction, game: Game) => Promise<Change | Refusal>,
): Promise<Ruling> {
  const ruling = await changeGame(referee, gameId, action, async (tx, game) => {
    const ended = await endIfOutOfTime(tx, game);
    return ended ? { game: ended, stale: 'game over' } : decide(tx, game);
  });
  if (isRefusal(ruling) || !ruling.needsApproval) return ruling;
  // This would accept a challenge, and the bot that has mounted the game wants to be asked first.
  const refusal = await askHost(referee, action, gameId);
  // The first commit has remembered the action's own id, and would take it for a repeat.
  const approved = { ...action, id: `${action.id}-approved`, isApproved: true };
  return refusal ?? actOnLiveGame(referee, approved, gameId, decide);
}

/** The same, for a button that only one kind of game has. */
export function actOn<K extends keyof GameOf>(
  kind: K,
  referee: Referee,
  action: Action,
  gameId: string,
  decide: (tx: GameTransaction, game: GameOf[K]) => Promise<Change | Refusal>,
): Promise<Ruling> {
  return actOnLiveGame(referee, action, gameId, async (tx, game) =>
    isOfKind(game, kind) ? decide(tx, game) : { refused: 'unknown' },
  );
}

/** A game whose first post nobody else could see must not stay open, where it would block the next. */
export function retractUnseen(referee: Referee, { game: { id }, pings }: Outcome): Promise<Ruling> {
  return changeGame(referee, id, null, async (tx, game) => ({
    game:
      (game.endedAt === null &&
        (await kindOf(game).retract?.(tx, game, { wouldHavePinged: pings !== undefined }))) ||
      game,
  }));
}
