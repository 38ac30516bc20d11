import { judge, type Move, movesOf, type Variant } from '../rules/variants.js';
import type { Position } from './position.js';

/** As in poker, a tell is a habit that gives a player away. `hard` names one after a match, but does not play by it. */
export const TELLS = [
  'favourite',
  'repeat',
  'avoid-repeat',
  'win-stay',
  'lose-shift',
  'copy',
  'beat-last',
] as const;

export interface Tell {
  readonly kind: (typeof TELLS)[number];
  /** The favourite move; null for every other kind. */
  readonly move: Move | null;
}

/** Rounds in which the player followed a habit, and rounds in which they could have. */
type Tally = readonly [followed: number, chances: number];

/** Keyed by the tell's kind, or for a favourite by its move. */
export type Tallies = Readonly<Record<string, Tally>>;

/** A tally is halved when it reaches this, so that a habit which was given up is forgotten. */
const MAX_CHANCES = 400;
/** A log-likelihood ratio, set high because every habit is tried again after every match. */
const MIN_EVIDENCE = 8;
/** A weaker tendency can be real, but nobody would call it a habit. */
const MIN_ODDS_RATIO = 1.75;

/** The habit with the most evidence, if any has enough. */
export function tellOf(
  memory: Readonly<Partial<Record<Variant, { readonly tallies: Tallies }>>>,
  variant: Variant,
): Tell | null {
  const evidence = (tell: Tell): number =>
    evidenceFor(memory[variant]?.tallies[keyOf(tell)] ?? [0, 0], rateByChance(tell, variant));
  const supported = possibleTells(variant).filter((tell) => evidence(tell) >= MIN_EVIDENCE);
  return supported.sort((a, b) => evidence(b) - evidence(a))[0] ?? null;
}

export function tallyMove(tallies: Tallies, position: Position, move: Move): Tallies {
  const next = { ...tallies };
  for (const tell of possibleTells(position.variant)) {
    const follows = followsTell(tell, position, move);
    if (follows === undefined) continue;
    const [followed, chances] = tallies[keyOf(tell)] ?? [0, 0];
    const kept = chances < MAX_CHANCES ? 1 : 0.5;
    next[keyOf(tell)] = [Math.round(followed * kept) + Number(follows), Math.round(chances * kept) + 1];
  }
  return next;
}

function possibleTells(variant: Variant): Tell[] {
  return TELLS.flatMap((kind): Tell[] =>
    kind === 'favourite' ? movesOf(variant).map((move) => ({ kind, move })) : [{ kind, move: null }],
  );
}

function keyOf(tell: Tell): string {
  return tell.move ?? tell.kind;
}

/** Undefined when the round gave no chance to show the habit. */
function followsTell(tell: Tell, { variant, recent }: Position, move: Move): boolean | undefined {
  if (tell.kind === 'favourite') return move === tell.move;

  const last = recent.at(-1);
  if (!last) return undefined;
  const [player, computer] = last;
  switch (tell.kind) {
    case 'repeat':
      return move === player;
    case 'avoid-repeat':
      return move !== player;
    case 'win-stay':
      return judge(variant, player, computer) === 'win' ? move === player : undefined;
    case 'lose-shift':
      return judge(variant, player, computer) === 'loss' ? move !== player : undefined;
    case 'copy':
      return move === computer;
    case 'beat-last':
      return judge(variant, move, computer) === 'win';
  }
}

/** How often a random player seems to follow the habit. */
function rateByChance({ kind }: Tell, variant: Variant): number {
  const oneMove = 1 / movesOf(variant).length;
  if (kind === 'avoid-repeat' || kind === 'lose-shift') return 1 - oneMove;
  return kind === 'beat-last' ? (1 - oneMove) / 2 : oneMove;
}

/** The log-likelihood ratio of the tally against random play, or 0 if the tendency is too weak. */
function evidenceFor([followed, chances]: Tally, byChance: number): number {
  const missed = chances - followed;
  if (followed * (1 - byChance) <= MIN_ODDS_RATIO * missed * byChance) return 0;
  const term = (count: number, share: number): number =>
    count === 0 ? 0 : count * Math.log(count / (chances * share));
  return term(followed, byChance) + term(missed, 1 - byChance);
}
