// `hard` forecasts the player's move with a softmax regression, and plays the best reply. See docs/computer.md.
import type { Round } from '../rules/match.js';
import { pick, type Random } from '../rules/random.js';
import { type Move, VARIANT_NAMES, type Variant } from '../rules/variants.js';
import { average, featuresAt, forecast, gradients, softmax } from './model/forecast.js';
import { addRound, type History } from './model/history.js';
import { POPULATION_WEIGHTS } from './model/weights.js';
import { gainsAgainst, type PerMove, wheelOf } from './model/wheel.js';
import type { Position } from './position.js';
import { type Tallies, tallyMove } from './tells.js';

/** What `hard` knows of one player, in each variant. It is stored as it stands. */
export type Memory = Readonly<Partial<Record<Variant, Profile>>>;

export interface Profile {
  readonly history: History;
  /** For each feature, how far this player differs from people in general: the sum of its gradients, in hundredths. */
  readonly quirks: readonly number[];
  /** The computer's wins less its losses, with the luck of its own draws taken out. */
  readonly lead: number;
  /** How often the player followed each habit that can be named after a match. */
  readonly tallies: Tallies;
}

export const BLANK_PROFILE: Profile = { history: ['', ''], quirks: [], lead: 0, tallies: {} };

export const MAX_QUIRK = 3000;
/** The share of a quirk that is left after each round. */
const QUIRK_KEPT = 0.999;

/** Moves whose expected gains are about this close are all played. */
const CLOSE_CALL = 0.02;

/** A computer that falls behind mixes in random moves below the first lead, and plays only those at the second. */
const WARY_LEAD = -3;
const RANDOM_LEAD = -12;
/** Without a cap, old wins would hide that the player has caught on. */
const MAX_LEAD = 10;
/** The share of the lead that is left after each round. A deficit fades, so that the forecast is tried again. */
const LEAD_KEPT = 0.998;

export function emptyMemory(): Memory {
  return Object.fromEntries(VARIANT_NAMES.map((variant) => [variant, BLANK_PROFILE]));
}

export function hardMove(memory: Memory, match: Position, random: Random): Move {
  const chances = hardChances(memory, match);
  let left = random();
  for (const [place, move] of wheelOf(match.variant).entries()) {
    left -= chances[place] ?? 0;
    if (left < 0) return move;
  }
  // The chances can add up to slightly less than 1.
  return pick(wheelOf(match.variant), random);
}

/** The chance of each move of the wheel. Only the draw among them is secret. */
export function hardChances(memory: Memory, match: Position): PerMove {
  return plan(memory[match.variant] ?? BLANK_PROFILE, match).chances;
}

/** The memory after one more round. `match` is as it stood before that round. */
export function remember(memory: Memory, match: Position, round: Round): Memory {
  const profile = memory[match.variant] ?? BLANK_PROFILE;
  const { features, expected, chances } = plan(profile, match);
  const wheel = wheelOf(match.variant);
  const gain = average(gainsAgainst(wheel.map((move) => Number(move === round[0]))), chances);

  const learned: Profile = {
    history: addRound(profile.history, match, round),
    quirks: gradients(features, expected, wheel.indexOf(round[0])).map((slope, index) =>
      roundForJson(clamp((profile.quirks[index] ?? 0) * QUIRK_KEPT + 100 * slope, -MAX_QUIRK, MAX_QUIRK)),
    ),
    lead: roundForJson(1000 * Math.min(profile.lead * LEAD_KEPT + gain, MAX_LEAD)) / 1000,
    tallies: tallyMove(profile.tallies, match, round[0]),
  };
  return { ...memory, [match.variant]: learned };
}

/** What the player is expected to play, and the chance with which the computer plays each move. */
function plan(
  profile: Profile,
  match: Position,
): { features: PerMove[]; expected: PerMove; chances: PerMove } {
  const features = featuresAt(profile.history, match);
  const weights = POPULATION_WEIGHTS.map((weight, index) => weight + weightOf(profile.quirks[index] ?? 0));
  const expected = forecast(features, weights);
  const reply = softmax(gainsAgainst(expected, 1 / CLOSE_CALL));
  const trust = clamp((profile.lead - RANDOM_LEAD) / (WARY_LEAD - RANDOM_LEAD), 0, 1);
  return { features, expected, chances: reply.map((chance) => trust * chance + (1 - trust) / reply.length) };
}

/** Nearly flat for the small quirks that luck gives every feature, and steep for the few that keep growing. */
function weightOf(quirk: number): number {
  return Math.sinh(quirk / 500) / 100;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Rounds, but never to -0, which JSON would read back as 0. */
function roundForJson(value: number): number {
  return Math.round(value) || 0;
}
