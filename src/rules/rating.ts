import glicko2 from 'glicko2-lite';
import { WEEK } from '../base/time.js';

export const START_RATING = 1500;
/** A rating is provisional until it rests on this many matches. */
export const MATCHES_TO_ESTABLISH = 5;
/** Only this many matches of one pair are rated in a UTC day, so that beating a second account gains little. */
export const RATED_PER_DAY = 5;

const START_DEVIATION = 350;
const START_VOLATILITY = 0.06;
/** Glicko-2's limit on how fast volatility can change. */
const TAU = 0.5;
/** Converts Glicko-2's own scale, which volatility is on, to rating points. */
const GLICKO_SCALE = 173.7178;
const CURVE_LENGTH = 30;

export interface Rating {
  readonly value: number;
  readonly deviation: number;
  readonly volatility: number;
  readonly matches: number;
  readonly ratedAt: number;
  /** The last thirty values, rounded, oldest first. */
  readonly curve: readonly number[];
}

export function newcomer(now: number): Rating {
  return {
    value: START_RATING,
    deviation: START_DEVIATION,
    volatility: START_VOLATILITY,
    matches: 0,
    ratedAt: now,
    curve: [START_RATING],
  };
}

export function rateMatch(own: Rating, opponent: Rating, won: boolean, now: number): Rating {
  const { rating, rd, vol } = glicko2(
    own.value,
    deviationAt(own, now),
    own.volatility,
    [[opponent.value, deviationAt(opponent, now), Number(won)]],
    { tau: TAU },
  );
  return {
    value: rating,
    deviation: rd,
    volatility: vol,
    matches: own.matches + 1,
    ratedAt: now,
    curve: [...own.curve, Math.round(rating)].slice(-CURVE_LENGTH),
  };
}

export function isProvisional(rating: Rating): boolean {
  return rating.matches < MATCHES_TO_ESTABLISH;
}

/** Each whole idle week is one Glicko-2 period without games. */
function deviationAt(rating: Rating, now: number): number {
  const idleWeeks = Math.max(0, Math.floor((now - rating.ratedAt) / WEEK));
  const grown = Math.sqrt(rating.deviation ** 2 + idleWeeks * (rating.volatility * GLICKO_SCALE) ** 2);
  return Math.min(grown, START_DEVIATION);
}
