// The game's own words. A catalogue need not have those for a variant or a move, so each has a plain fallback.
import { judge, type Move, movesOf, type Variant } from '../rules/variants.js';
import type { Translate } from './translate.js';

/** Makes `t` return an empty string for a key that no catalogue has. */
const OPTIONAL = { defaultValue: '' };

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
