import { judge, type Move, movesOf, type Variant } from '../rules/variants.js';
import type { Position } from './position.js';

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

/** By the tell's kind, or by the move for a favourite. */
export type Tallies = Readonly<Record<string, Tally>>;

/** A tally is halved here, so that a habit which was given up is in time forgotten. */
const MAX_CHANCES = 400;
/** A log-likelihood ratio, set high because every habit is tried again after every match. */
const MIN_EVIDENCE = 8;
/** A slighter lean can be real, and still not be what anyone would call a habit. */
const MIN_ODDS_RATIO = 1.75;

/** The habit with the most evidence, if any has enough. */
export function tellOf(
  memory: Readonly<Record<Variant, { readonly tallies: Tallies }>>,
  variant: Variant,
): Tell | null {
  const evidence = (tell: Tell): number =>
    evidenceFor(memory[variant].tallies[keyOf(tell)] ?? [0, 0], luckOf(tell, variant));
  const supported = tellsOf(variant).filter((tell) => evidence(tell) >= MIN_EVIDENCE);
  return supported.sort((a, b) => evidence(b) - evidence(a))[0] ?? null;
}

export function tallyMove(tallies: Tallies, position: Position, move: Move): Tallies {
  const next = { ...tallies };
  for (const tell of tellsOf(position.variant)) {
    const follows = followsTell(tell, position, move);
    if (follows === undefined) continue;
    const [followed, chances] = tallies[keyOf(tell)] ?? [0, 0];
    const kept = chances < MAX_CHANCES ? 1 : 0.5;
    next[keyOf(tell)] = [Math.round(followed * kept) + Number(follows), Math.round(chances * kept) + 1];
  }
  return next;
}

function tellsOf(variant: Variant): Tell[] {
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
function luckOf({ kind }: Tell, variant: Variant): number {
  const oneMove = 1 / movesOf(variant).length;
  if (kind === 'avoid-repeat' || kind === 'lose-shift') return 1 - oneMove;
  return kind === 'beat-last' ? (1 - oneMove) / 2 : oneMove;
}

function evidenceFor([followed, chances]: Tally, luck: number): number {
  const missed = chances - followed;
  if (followed * (1 - luck) <= MIN_ODDS_RATIO * missed * luck) return 0;
  const term = (count: number, share: number): number =>
    count === 0 ? 0 : count * Math.log(count / (chances * share));
  return term(followed, luck) + term(missed, 1 - luck);
}
