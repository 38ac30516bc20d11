import { commitmentOf } from '../../computer/commitment.js';
import type { Bout, Bracket } from '../../rules/bracket.js';
import type { Duel } from '../../rules/duel.js';
import type { Pair } from '../../rules/match.js';
import type { Computer, Game, MatchGame, Tournament } from '../documents/game.js';
import type { Referee } from './referee.js';
import { runsOutAt } from './turns.js';

export interface PublicDuel extends Pick<Duel, 'match' | 'ending'> {
  readonly moved: Pair<boolean>;
  /** The version of the board that opened this round. */
  readonly openedIn: number;
  readonly deadline: number;
}

export interface PublicComputer extends Omit<Computer, 'nonce'> {
  readonly seal: string | null;
}

export interface PublicMatch extends Omit<MatchGame, 'board' | 'lastPass' | 'duel' | 'computer'> {
  readonly duel: PublicDuel;
  readonly computer: PublicComputer | null;
}

export interface PublicTournament extends Omit<Tournament, 'board' | 'lastPass' | 'bracket'> {
  readonly bracket: Bracket<PublicDuel>;
}

/** A game without its secrets. Boards are drawn from this alone, so they cannot leak a hidden move. */
export type PublicGame = PublicMatch | PublicTournament;

export function toPublic(referee: Referee, game: Game): PublicGame {
  const publicDuel = ({ match, ending, hidden, turn }: Duel): PublicDuel => ({
    match,
    ending,
    moved: [hidden[0] !== null, hidden[1] !== null],
    openedIn: turn.version,
    deadline: runsOutAt(referee, game, turn.deadline),
  });
  const publicBout = (bout: Bout): Bout<PublicDuel> =>
    bout.state === 'running' ? { ...bout, duel: publicDuel(bout.duel) } : bout;

  const { board: _board, lastPass: _lastPass, ...open } = game;
  if (open.kind === 'match') {
    const { duel, computer } = open;
    return { ...open, duel: publicDuel(duel), computer: computer && publicComputer(computer, duel) };
  }
  const stages = open.bracket.stages.map((stage) => stage.map(publicBout));
  return { ...open, bracket: { ...open.bracket, stages } };
}

function publicComputer({ nonce, habit, ...computer }: Computer, duel: Duel): PublicComputer {
  const move = duel.hidden[1];
  return { ...computer, habit: duel.ending && habit, seal: move && commitmentOf(move, nonce) };
}
