import type { Round } from '../rules/match.js';
import { pick, type Random } from '../rules/random.js';
import type { Move, Variant } from '../rules/variants.js';
import { average, forecast, signsAt, softmax, surprises } from './model/forecast.js';
import { type History, record } from './model/history.js';
import { POPULATION_WEIGHTS } from './model/weights.js';
import { gainsAgainst, type PerMove, WHEELS } from './model/wheel.js';
import type { Position } from './position.js';
import { type Tallies, tallyMove } from './tells.js';

/** What `hard` knows of one player. */
export type Memory = Readonly<Record<Variant, Profile>>;

interface Profile {
  readonly history: History;
  /** For each sign, how far this player departs from people in general: its surprises summed, in hundredths. */
  readonly quirks: readonly number[];
  /** The computer's wins less its losses, with the luck of its own draws taken out. */
  readonly lead: number;
  readonly tallies: Tallies;
}

export const MAX_QUIRK = 3000;
/** The share of a quirk that is left after each round. */
const QUIRK_KEPT = 0.999;

/** Moves whose expected gains are about this close are all played. */
const CLOSE_CALL = 0.02;

/** Play starts to turn random at the first lead, and is wholly random at the second. */
const WARY_LEAD = -3;
const RANDOM_LEAD = -12;
/** Without a cap, old wins would hide that the player has caught on. */
const MAX_LEAD = 10;
/** A deficit fades, so that the forecast is tried again. Someone who always outguesses it wins only what fades. */
const LEAD_KEPT = 0.998;

export function emptyMemory(): Memory {
  const blank: Profile = { history: ['', ''], quirks: [], lead: 0, tallies: {} };
  return { classic: blank, rpsls: blank };
}

export function hardMove(memory: Memory, match: Position, random: Random): Move {
  const chances = hardChances(memory, match);
  let left = random();
  for (const [place, move] of WHEELS[match.variant].entries()) {
    left -= chances[place] ?? 0;
    if (left < 0) return move;
  }
  // The chances can add up to a hair under 1.
  return pick(WHEELS[match.variant], random);
}

/** The chance of each move of the wheel. Only the draw among them is secret. */
export function hardChances(memory: Memory, match: Position): PerMove {
  return plan(memory[match.variant], match).chances;
}

/** `match` is as it stood before the round. */
export function remember(memory: Memory, match: Position, round: Round): Memory {
  const profile = memory[match.variant];
  const { signs, expected, chances } = plan(profile, match);
  const wheel = WHEELS[match.variant];
  const gain = average(gainsAgainst(wheel.map((move) => Number(move === round[0]))), chances);

  const learned: Profile = {
    history: record(profile.history, match, round),
    quirks: surprises(signs, expected, wheel.indexOf(round[0])).map((surprise, index) =>
      whole(clamp((profile.quirks[index] ?? 0) * QUIRK_KEPT + 100 * surprise, -MAX_QUIRK, MAX_QUIRK)),
    ),
    lead: whole(1000 * Math.min(profile.lead * LEAD_KEPT + gain, MAX_LEAD)) / 1000,
    tallies: tallyMove(profile.tallies, match, round[0]),
  };
  return { ...memory, [match.variant]: learned };
}

/** What the player is expected to play, and the chance with which the computer plays each move. */
function plan(profile: Profile, match: Position): { signs: PerMove[]; expected: PerMove; chances: PerMove } {
  const signs = signsAt(profile.history, match);
  const weights = POPULATION_WEIGHTS.map((weight, index) => weight + weightOf(profile.quirks[index] ?? 0));
  const expected = forecast(signs, weights);
  const reply = softmax(gainsAgainst(expected, 1 / CLOSE_CALL));
  const trust = clamp((profile.lead - RANDOM_LEAD) / (WARY_LEAD - RANDOM_LEAD), 0, 1);
  return { signs, expected, chances: reply.map((chance) => trust * chance + (1 - trust) / reply.length) };
}

/** Nearly flat for the small quirks that luck gives every sign, and steep for the few that keep growing. */
function weightOf(quirk: number): number {
  return Math.sinh(quirk / 500) / 100;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Never -0, which JSON would not give back. */
function whole(value: number): number {
  return Math.round(value) || 0;
}
