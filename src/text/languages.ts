import type { Catalogue } from './catalogue.js';
import * as shipped from './languages/index.js';

/** Keyed by Discord's locale codes. */
export const CATALOGUES: Readonly<Record<string, Catalogue>> = shipped;

export const ENGLISH = 'en-US';
export const LANGUAGES: readonly string[] = Object.keys(CATALOGUES).sort();

/** The shipped language closest to a locale: `es-419` gives `es-ES`, and an unknown one English. */
export function nearestLanguage(locale: string): string {
  if (Object.hasOwn(CATALOGUES, locale)) return locale;
  return LANGUAGES.find((language) => withoutRegion(language) === withoutRegion(locale)) ?? ENGLISH;
}

function withoutRegion(locale: string): string {
  return locale.replace(/-.*/, '');
}
