import { en } from '../../src/text/languages/en.js';
import { CATALOGUES } from '../../src/text/languages.js';

const PLURAL_FORM = /_(zero|one|two|few|many|other)$/;

/** A key such as `board.round`, a placeholder left open, or a value that was never there. */
export const UNWORDED = new RegExp(`\\b(${Object.keys(en).join('|')})\\.[a-z]|{{|}}|undefined|NaN`);

/** A language's catalogue as pairs such as `['board.round', 'Round {{round}}']`. */
export function sentencesOf(language: string) {
  return flatten(CATALOGUES[language] ?? {}, '');
}

export function withoutPluralForm(key: string) {
  return key.replace(PLURAL_FORM, '');
}

function flatten(node: object, prefix: string): [key: string, sentence: string][] {
  return Object.entries(node).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}
