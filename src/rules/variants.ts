/**
 * A variant is one entry here. Its translations, rule lines and drawings are optional: see
 * docs/contributing.md. It has three or five moves, since a row holds five buttons.
 */
const VARIANTS = {
  classic: defineVariant({
    circle: ['rock', 'scissors', 'paper'],
    emoji: { rock: '🪨', paper: '📄', scissors: '✂️' },
  }),
  rpsls: defineVariant({
    circle: ['rock', 'scissors', 'lizard', 'paper', 'spock'],
    emoji: { rock: '🪨', paper: '📄', scissors: '✂️', lizard: '🦎', spock: '🖖' },
  }),
};

interface Definition<Name extends string> {
  /** Each move beats the next half of the others, going round from the last to the first. */
  readonly circle: readonly Name[];
  /** Buttons and menus show the moves in this order. */
  readonly emoji: Readonly<Record<NoInfer<Name>, string>>;
}

export type Variant = keyof typeof VARIANTS;
export type Move = (typeof VARIANTS)[Variant]['moves'][number];
export type Outcome = 'win' | 'loss' | 'tie';

export const VARIANT_NAMES: readonly Variant[] = Object.keys(VARIANTS).filter(isVariant);
export const ALL_MOVES: readonly Move[] = [...new Set(VARIANT_NAMES.flatMap(movesOf))];

const EMOJI = new Map(Object.values(VARIANTS).flatMap(({ emoji }) => Object.entries(emoji)));

function defineVariant<Name extends string>(
  definition: Definition<Name>,
): Definition<Name> & { moves: Name[] } {
  const shown = Object.keys(definition.emoji);
  return { ...definition, moves: definition.circle.toSorted((a, b) => shown.indexOf(a) - shown.indexOf(b)) };
}

export function isVariant(name: string): name is Variant {
  return Object.hasOwn(VARIANTS, name);
}

/** The moves in the order that players see them. */
export function movesOf(variant: Variant): readonly Move[] {
  return VARIANTS[variant].moves;
}

/** The moves in the order where each beats the next half. */
export function circleOf(variant: Variant): readonly Move[] {
  return VARIANTS[variant].circle;
}

export function emojiOf(move: Move): string {
  return EMOJI.get(move) ?? '';
}

/** Reads an English move name. Letter case and surrounding white space make no difference. */
export function parseMove(text: string, variant: Variant = 'classic'): Move | undefined {
  const word = text.trim().toLowerCase();
  return movesOf(variant).find((move) => move === word);
}

/** The outcome for whoever played `mine`. A move of another variant neither wins nor loses. */
export function judge(variant: Variant, mine: Move, theirs: Move): Outcome {
  const circle = circleOf(variant);
  if (mine === theirs || !circle.includes(mine) || !circle.includes(theirs)) return 'tie';
  const stepsAhead = (circle.indexOf(theirs) - circle.indexOf(mine) + circle.length) % circle.length;
  return stepsAhead < circle.length / 2 ? 'win' : 'loss';
}
