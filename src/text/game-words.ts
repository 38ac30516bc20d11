// The game's own words. A catalogue need not have those for a variant or a move, so each has a plain fallback.
import { ALL_MOVES, judge, type Move, movesOf, VARIANT_NAMES, type Variant } from '../rules/variants.js';
import { type Theme, themedName } from './theme.js';
import { rewording, type Translate } from './translate.js';

/** Makes `t` return an empty string for a key that no catalogue has. */
const OPTIONAL = { defaultValue: '' };

/**
 * A translator that has the theme's names for the moves, each passed through `format`. It lacks the variants'
 * names and the rule lines that hold a former name, so their plain fallbacks are used.
 */
export function withThemedNames(
  t: Translate,
  theme: Theme,
  format: (name: string) => string = String,
): Translate {
  const words = new Map<string, string>();
  for (const move of ALL_MOVES) {
    const name = themedName(theme, move);
    if (!name) continue;
    words.set(`moves.${move}.label`, format(name)).set(`moves.${move}.inline`, format(name));
    for (const other of ALL_MOVES) words.set(`beats.${move}-${other}`, '').set(`beats.${other}-${move}`, '');
    for (const variant of VARIANT_NAMES)
      if (movesOf(variant).includes(move)) words.set(`variants.${variant}`, '');
  }
  return words.size > 0 ? rewording(t, (text, key) => words.get(key) ?? text) : t;
}

export function variantName(t: Translate, variant: Variant): string {
  const labels = (): string[] => movesOf(variant).map((move) => moveLabel(t, move));
  return t(`variants.${variant}`, OPTIONAL) || labels().join(', ');
}

/** Who invented the variant, or an empty string. */
export function variantCredit(t: Translate, variant: Variant): string {
  return t(`credits.${variant}`, OPTIONAL);
}

/** The move standing alone, as on a button. */
export function moveLabel(t: Translate, move: Move): string {
  return t(`moves.${move}.label`, OPTIONAL) || move.charAt(0).toUpperCase() + move.slice(1);
}

/** The move inside a sentence, as what somebody chose. */
export function moveInSentence(t: Translate, move: Move): string {
  return t(`moves.${move}.inline`, OPTIONAL) || move;
}

/** Every word that a player may type for the move. */
export function wordsForMove(t: Translate, move: Move): string[] {
  const synonyms = t(`moves.${move}.typed`, OPTIONAL) || move;
  return [moveLabel(t, move), moveInSentence(t, move), ...synonyms.split(',')];
}

/** The rule that decides between two moves, given in either order. A tie has none. */
export function ruleLine(t: Translate, variant: Variant, first: Move, second: Move): string | undefined {
  const outcome = judge(variant, first, second);
  if (outcome === 'tie') return undefined;
  const [winner, loser] = outcome === 'win' ? [first, second] : [second, first];
  return (
    t(`beats.${winner}-${loser}`, OPTIONAL) ||
    t('rules.beats', { winner: moveLabel(t, winner), loser: moveInSentence(t, loser) })
  );
}
