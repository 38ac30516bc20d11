import type { Transaction } from '../../store/types.js';
import type { Game } from '../documents/game.js';
import type { Action, Referee } from './referee.js';

/** One attempt at one atomic commit. It may run again, so it must do nothing but read and write. */
export interface GameTransaction extends Transaction {
  readonly referee: Referee;
  readonly now: number;
  /** Null when a clock or an erasure makes the change. */
  readonly action: Action | null;
  /** Announcements, such as a match's result, that are made only if this attempt is committed. */
  readonly afterCommit: (() => void)[];
}

export interface Reminder {
  readonly userIds: readonly string[];
  readonly deadline: number;
}

/** What people should be told about a change, besides the new state of the board. */
export interface Effects {
  /** The action did not count, because its round had just ended, had ended long ago, or the game was over. */
  readonly stale?: 'double click' | 'old board' | 'over';
  /** A sentence of the catalogue's `notices`, for the actor alone. */
  readonly notice?:
    | 'forfeited'
    | 'withdrawn'
    | 'leftTournament'
    | 'notPinged'
    | 'challengedFirst'
    | 'opensByPress'
    | 'endsByPress';
  /** If this is set, the board is posted anew, and the post pings these users, who may be none. */
  readonly pings?: readonly string[];
  /** Whom to ping in a short message that links to the board. */
  readonly nudges?: readonly string[];
  /** True if the opponent is due a ping that the actor's command cannot send, though a press of theirs could. */
  readonly offersNudge?: boolean;
  /** An arena's start or end, with whom to ping. */
  readonly announcement?: { readonly of: 'start' | 'end'; readonly userIds: readonly string[] };
  readonly reminder?: Reminder;
}

/** A game's next state. Handing back the same `game` object means that nothing changed. */
export interface Change<G extends Game = Game> extends Effects {
  readonly game: G;
  /** True if no board would show the difference, so that none is edited. */
  readonly isSilent?: boolean;
  /** Other games that change in the same commit, such as the opponent's side of an arena match. */
  readonly related?: readonly Game[];
}
