import type { Bracket } from '../../rules/bracket.js';
import type { Duel } from '../../rules/duel.js';
import type { Group } from '../../rules/group.js';
import type { Pair } from '../../rules/match.js';
import type { Arena } from '../documents/arena.js';
import type { Entrant } from '../documents/entrant.js';
import type { GameFields } from '../documents/game-fields.js';
import type { GroupGame } from '../documents/group.js';
import type { Computer, MatchGame } from '../documents/match.js';
import type { MessageFields } from '../documents/messages.js';
import type { Tournament } from '../documents/tournament.js';
import type { Referee } from './referee.js';
import { shownDeadline } from './turns.js';

type WithoutTokens<G> = Omit<G, keyof MessageFields>;

export interface PublicDuel extends Pick<Duel, 'match' | 'ending' | 'tiesInARow'> {
  readonly moved: Pair<boolean>;
  /** The version of the board that opened this round. */
  readonly openedIn: number;
  readonly deadline: number;
}

export interface PublicComputer extends Omit<Computer, 'nonce'> {
  /** The hash of the move that the computer has chosen for this round. */
  readonly seal: string | null;
  /** The last round's seal, which is the hash of `proof`. */
  readonly lastSeal: string | null;
}

export interface PublicMatch extends Omit<WithoutTokens<MatchGame>, 'duel' | 'computer' | 'host'> {
  readonly host: { readonly hasData: boolean } | null;
  readonly duel: PublicDuel;
  readonly computer: PublicComputer | null;
}

export interface PublicTournament extends Omit<WithoutTokens<Tournament>, 'bracket'> {
  readonly bracket: Bracket<PublicDuel>;
  readonly hasNewAccounts: boolean;
}

export interface PublicGroup extends Omit<WithoutTokens<GroupGame>, 'group'> {
  readonly group: Omit<Group, 'throws'>;
  readonly thrownBy: readonly string[];
}

export type PublicArena = WithoutTokens<Arena>;

export interface PublicEntrant extends Omit<WithoutTokens<Entrant>, 'match'> {
  readonly match: { readonly opponentId: string; readonly duel: PublicDuel } | null;
}

/** A game without its secrets. Boards are drawn from this alone, so they cannot leak a hidden move. */
export type PublicGame = PublicMatch | PublicTournament | PublicGroup | PublicArena | PublicEntrant;

export function withoutTokens<G extends GameFields>(game: G): WithoutTokens<G> {
  const {
    board: _board,
    privateBoards: _privateBoards,
    lastPass: _lastPass,
    reminders: _reminders,
    botMayPost: _botMayPost,
    ...rest
  } = game;
  return rest;
}

export function toPublicDuel(referee: Referee, game: GameFields, duel: Duel): PublicDuel {
  const { match, ending, hidden, turn, tiesInARow } = duel;
  return {
    match,
    ending,
    tiesInARow,
    moved: [hidden[0] !== null, hidden[1] !== null],
    openedIn: turn.version,
    deadline: shownDeadline(referee, game, turn.deadline),
  };
}
