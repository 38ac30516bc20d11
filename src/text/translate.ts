import { createInstance, type TFunction } from 'i18next';
import type { en } from './languages/en.js';
import { CATALOGUES, ENGLISH, nearestLanguage } from './languages.js';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export type Translate = TFunction;

/** The keys of the lines in each bank of `quips`. */
export const QUIPS = ['a', 'b', 'c', 'd', 'e'] as const;

const translators = new Map<string, Translate>();

export function translator(locale: string): Translate {
  const language = nearestLanguage(locale);
  const translate = translators.get(language) ?? createTranslator(language);
  translators.set(language, translate);
  return translate;
}

function createTranslator(language: string): Translate {
  const i18n = createInstance();
  void i18n.init({
    lng: language,
    fallbackLng: ENGLISH,
    load: 'currentOnly',
    initAsync: false,
    resources: Object.fromEntries(
      Object.entries(CATALOGUES).map(([code, translation]) => [code, { translation }]),
    ),
    // The escaping is for HTML, and would break mentions.
    interpolation: { escapeValue: false },
  });
  return i18n.t;
}
