import { addCounts, type Duel, type MoveCounts, recordedWinner } from './duel.js';
import { otherSeat, type Seat } from './match.js';
import { ALL_MOVES } from './variants.js';

const FORM_LENGTH = 10;

export interface Tally {
  readonly wins: number;
  readonly losses: number;
}

export interface PlayerRecord {
  /** Keyed by the kind of opponent: `people`, or one of the computer's difficulties. */
  readonly against: Readonly<Record<string, Tally>>;
  /** Wins in a row if positive, and losses in a row if negative. */
  readonly streak: number;
  readonly bestStreak: number;
  readonly rounds: { readonly won: number; readonly lost: number; readonly tied: number };
  readonly moves: MoveCounts;
  /** The last ten results as `W` and `L`, oldest first. */
  readonly form: string;
}

export const PEOPLE = 'people';
export const NO_MATCHES: Tally = { wins: 0, losses: 0 };

export const EMPTY_RECORD: PlayerRecord = {
  against: {},
  streak: 0,
  bestStreak: 0,
  rounds: { won: 0, lost: 0, tied: 0 },
  moves: {},
  form: '',
};

/** The record of whoever sat in `seat`, after a duel that has a recorded winner. */
export function addResult(record: PlayerRecord, duel: Duel, seat: Seat, opponent: string): PlayerRecord {
  const won = recordedWinner(duel) === seat;
  const { score, rounds } = duel.match;
  const streak = won ? Math.max(record.streak, 0) + 1 : Math.min(record.streak, 0) - 1;
  const result = { wins: Number(won), losses: Number(!won) };
  return {
    against: { ...record.against, [opponent]: sumTallies([record.against[opponent], result]) },
    streak,
    bestStreak: Math.max(record.bestStreak, streak),
    rounds: {
      won: record.rounds.won + score[seat],
      lost: record.rounds.lost + score[otherSeat(seat)],
      tied: record.rounds.tied + rounds - score[0] - score[1],
    },
    moves: addCounts(record.moves, duel.thrown[seat]),
    form: (record.form + (won ? 'W' : 'L')).slice(-FORM_LENGTH),
  };
}

export function sumTallies(tallies: readonly (Tally | undefined)[]): Tally {
  return tallies.reduce<Tally>(
    (sum, tally = NO_MATCHES) => ({ wins: sum.wins + tally.wins, losses: sum.losses + tally.losses }),
    NO_MATCHES,
  );
}

export function isEmptyRecord(record: PlayerRecord): boolean {
  return record.form === '';
}

/** Each played move's share in whole percent. Those that rounding down cuts most get 1 more, so they add up to 100. */
export function percentShares(counts: MoveCounts): MoveCounts {
  const total = ALL_MOVES.reduce((sum, move) => sum + (counts[move] ?? 0), 0);
  const shares = ALL_MOVES.filter((move) => counts[move])
    .map((move) => ({ move, exact: (100 * (counts[move] ?? 0)) / total }))
    .sort((a, b) => (b.exact % 1) - (a.exact % 1));
  const short = shares.reduce((left, { exact }) => left - Math.floor(exact), 100);
  return Object.fromEntries(
    shares.map(({ move, exact }, at) => [move, Math.floor(exact) + Number(at < short)]),
  );
}
