import type { Move, Variant } from '../../rules/variants.js';
import type { Game } from '../documents/game.js';
import type { Pace } from '../documents/server.js';
import type { Change, GameTransaction } from './commit.js';
import type { PublicGame } from './public-game.js';
import type { PlayedAs, Referee } from './referee.js';
import type { Refusal } from './refusals.js';
import type { Showing } from './shown.js';
import type { Attempt } from './turns.js';

/** How one kind of game is played. A function that refuses must do so before it writes anything. */
export interface GameKind<G extends Game> {
  move(tx: GameTransaction, game: G, userId: string, attempt: Attempt): Promise<Change<G> | Refusal>;
  forfeit(tx: GameTransaction, game: G, userId: string): Promise<Change<G> | Refusal>;
  /** Takes a user out of a live game, without letting them escape a loss or hold up the others. */
  remove(
    tx: GameTransaction,
    game: G,
    userId: string,
    why: 'banned' | 'erased',
  ): Promise<Change<G> | Refusal>;
  /** Closes a new game whose first post nobody else could see. Nothing is said of it, or counted against its starter. */
  retract?(tx: GameTransaction, game: G, post: { wouldHavePinged: boolean }): Promise<G>;
  /** Ends the whole game if its time has run out. Every action checks this first. */
  endIfOutOfTime(tx: GameTransaction, game: G): Promise<G | undefined>;
  /** Does whatever else has fallen due, such as a reminder. */
  onAlarm(tx: GameTransaction, game: G): Promise<Change<G>>;
  /** Notes that a board has reached its readers. It hands back the same object if they had seen the round. */
  markShown(game: G, showing: Showing): G;
  /** Notes that a user knows how the game stands, from a ping or from their own press. */
  markTold?(game: G, userId: string, at: number): G;
  wasTold?(game: G, userId: string): boolean;
  /** Notes that a player has dismissed their private board. */
  markDismissed?(game: G): G;
  idlePlayers(game: G): readonly IdlePlayer[];
  /** The game without any mention of a user who has left it. Undefined means that it must be deleted. */
  withoutUser(game: G, userId: string): G | undefined;
  toPublic(referee: Referee, game: G): PublicGame;
  /** The move that the user has made in the current round, which nobody else may see yet. */
  hiddenMove(game: G, userId: string): Move | undefined;
  variant(game: G): Variant;
  /** A typed command prefers a `live` game to a `solo` one, and that to a `slow` one. */
  pace(game: G): Pace | 'solo';
  /** True if a first move would bind this user to a stake that someone else has set. */
  hasOthersStake?(game: G, userId: string): boolean;
  /** The larger game that this one is a part of, and whose news goes to the same channel. */
  partOf?(game: G): string;
  /** Undefined for a part of a larger game. */
  playedAs(game: G): PlayedAs | undefined;
}

/** Someone who has yet to move. */
export interface IdlePlayer {
  readonly userId: string;
  /** The version of the board that opened their round. */
  readonly openedIn: number;
  readonly deadline: number;
}
