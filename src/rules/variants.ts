const CLASSIC_RULES = ['rock-scissors', 'paper-rock', 'scissors-paper'] as const;

/** Each rule reads `winner-loser`, and is also the key of its sentence in the catalogues. */
const VARIANTS = {
  classic: { moves: ['rock', 'paper', 'scissors'], rules: CLASSIC_RULES },
  rpsls: {
    moves: ['rock', 'paper', 'scissors', 'lizard', 'spock'],
    rules: [
      ...CLASSIC_RULES,
      'rock-lizard',
      'paper-spock',
      'scissors-lizard',
      'lizard-spock',
      'lizard-paper',
      'spock-scissors',
      'spock-rock',
    ],
  },
} as const;

export type Variant = keyof typeof VARIANTS;
export type Move = (typeof VARIANTS)[Variant]['moves'][number];
export type Rule = (typeof VARIANTS)[Variant]['rules'][number];
export type Outcome = 'win' | 'loss' | 'tie';

export const VARIANT_NAMES: readonly Variant[] = Object.keys(VARIANTS).filter(isVariant);
export const ALL_MOVES: readonly Move[] = [...new Set(VARIANT_NAMES.flatMap(movesOf))];

export function isVariant(name: string): name is Variant {
  return Object.hasOwn(VARIANTS, name);
}

export function movesOf(variant: Variant): readonly Move[] {
  return VARIANTS[variant].moves;
}

/** Reads an English move name. Letter case and surrounding white space make no difference. */
export function parseMove(text: string, variant: Variant = 'classic'): Move | undefined {
  const word = text.trim().toLowerCase();
  return movesOf(variant).find((move) => move === word);
}

/** The rule that decides between two moves, in either order; none for a tie. */
export function decidingRule(variant: Variant, first: Move, second: Move): Rule | undefined {
  return ruleFor(variant, first, second) ?? ruleFor(variant, second, first);
}

/** The outcome for whoever played `mine`. */
export function judge(variant: Variant, mine: Move, theirs: Move): Outcome {
  if (ruleFor(variant, mine, theirs)) return 'win';
  return ruleFor(variant, theirs, mine) ? 'loss' : 'tie';
}

/** The rule by which `winner` beats `loser`, if it does. */
export function ruleFor(variant: Variant, winner: Move, loser: Move): Rule | undefined {
  const wanted = `${winner}-${loser}`;
  return VARIANTS[variant].rules.find((rule) => rule === wanted);
}
