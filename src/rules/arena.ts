// As many short duels as fit in a set time. Nobody is knocked out, and anyone can join late.
import { SECOND } from '../base/time.js';
import type { Pair } from './match.js';

export const MOST_IN_AN_ARENA = 500;
export const ARENA_TURN_SECONDS = 20;
export const NO_PAIRING_IN_LAST = 20 * SECOND;
export const PLAYERS_FOR_A_TITLE = 4;
/** Two who have just met wait this long for someone else before they meet again. */
const SAME_OPPONENT_AFTER = 10 * SECOND;

/** What one player has achieved in an arena. */
export interface Sheet {
  readonly score: number;
  readonly wins: number;
  readonly losses: number;
  /** Wins in a row. */
  readonly streak: number;
  /** How many milliseconds into the arena they reached their score. */
  readonly reachedAfter: number;
}

export const EMPTY_SHEET: Sheet = { score: 0, wins: 0, losses: 0, streak: 0, reachedAfter: 0 };

export function isOnStreak({ streak }: Sheet): boolean {
  return streak >= 2;
}

/** A win scores 2, and 4 once the player has won the two matches before it. */
export function addWin(sheet: Sheet, elapsed: number): Sheet {
  const score = sheet.score + (isOnStreak(sheet) ? 4 : 2);
  return { ...sheet, score, wins: sheet.wins + 1, streak: sheet.streak + 1, reachedAfter: elapsed };
}

export function addLoss(sheet: Sheet): Sheet {
  return { ...sheet, losses: sheet.losses + 1, streak: 0 };
}

/**
 * One number that is higher for a better standing: by score, then by fewer losses, then by who got there
 * first. Two hours hold fewer than 2^13 matches and 2^23 milliseconds, so it is a safe integer.
 */
export function standingOf({ score, losses, reachedAfter }: Sheet): number {
  return ((score + 1) * 2 ** 13 - losses) * 2 ** 23 - reachedAfter;
}

/** The first three of the standings, of those who have scored. */
export function medallistsOf<P extends Pick<Sheet, 'score'>>(standings: readonly P[]): P[] {
  return standings.slice(0, 3).filter(({ score }) => score > 0);
}

export interface FreePlayer {
  readonly userId: string;
  /** Their place in the standings. */
  readonly rank: number;
  readonly freeSince: number;
  readonly lastOpponentId: string | null;
}

/**
 * An opponent is sought among this many free players on either side, which keeps the search quick. That leaves
 * someone waiting needlessly only if about as many of their neighbours all had them as their last opponent.
 */
const REACH = 7;
/** Each cost outweighs any sum of those below it. The lowest, 1, is for each place between two opponents. */
const COST = { waiting: 2 ** 42, meetingAgain: 2 ** 34, passedByNewcomer: 2 ** 17 };

interface Pairing<P> {
  readonly cost: number;
  readonly pair?: Pair<P>;
  readonly rest?: Pairing<P>;
}

/**
 * Leaves as few waiting as possible, with as few meeting again as that allows. Those who wait are the last
 * to have come free, so that nobody waits for ever, and the rest are as near in the standings as can be.
 */
export function pairUp<P extends FreePlayer>(free: readonly P[], now: number): Pair<P>[] {
  const field = free
    .toSorted((a, b) => a.rank - b.rank)
    .map((player) => ({
      player,
      newcomers: free.filter((other) => other.freeSince > player.freeSince).length,
    }));
  const solved = new Array<Pairing<P> | undefined>(field.length << REACH);

  /** The cheapest pairing of the field from `at` on. Bit n of `taken` is set if player `at + n` has an opponent. */
  function cheapest(at: number, taken: number): Pairing<P> {
    const first = field[at];
    if (!first) return { cost: 0 };
    if (taken & 1) return cheapest(at + 1, taken >> 1);
    const key = (at << REACH) | taken;
    let best = solved[key];
    if (best) return best;
    const without = cheapest(at + 1, taken >> 1);
    best = { cost: without.cost + COST.waiting + first.newcomers * COST.passedByNewcomer, rest: without };
    for (let step = 1; step <= REACH; step++) {
      const second = field[at + step];
      if (!second || taken & (1 << step)) continue;
      const rest = cheapest(at + 1, (taken | (1 << step)) >> 1);
      const cost = rest.cost + costOfMeeting(first.player, second.player, now);
      if (cost < best.cost) best = { cost, pair: [first.player, second.player], rest };
    }
    solved[key] = best;
    return best;
  }

  const pairs: Pair<P>[] = [];
  for (let next: Pairing<P> | undefined = cheapest(0, 0); next; next = next.rest) {
    if (next.pair) pairs.push(next.pair);
  }
  return pairs;
}

function costOfMeeting(a: FreePlayer, b: FreePlayer, now: number): number {
  const distance = Math.abs(a.rank - b.rank);
  if (a.lastOpponentId !== b.userId && b.lastOpponentId !== a.userId) return distance;
  const mayMeetAgain = now >= Math.max(a.freeSince, b.freeSince) + SAME_OPPONENT_AFTER;
  return mayMeetAgain ? distance + COST.meetingAgain : Infinity;
}
