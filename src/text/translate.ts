import { createInstance, type ParseKeys, type TFunction } from 'i18next';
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

const PLACEHOLDER = /{{(\w+)}}/g;

type Values = Readonly<Record<string, unknown>> & { readonly count?: number };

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
  });
  const plurals = new Intl.PluralRules(language);
  const sentences = new Map<string, string>();

  // A board needs about a dozen sentences, and i18next is slow to find one. So it is asked once for each.
  function sentenceOf(key: ParseKeys, count: number | undefined): string {
    const form = count === undefined ? key : `${key}_${count === 0 ? 'zero' : plurals.select(count)}`;
    const sentence = sentences.get(form) ?? i18n.t(key, { count, skipInterpolation: true });
    sentences.set(form, sentence);
    return sentence;
  }

  function translate(key: ParseKeys, values?: Values): string {
    const sentence = sentenceOf(key, values?.count);
    return values ? sentence.replace(PLACEHOLDER, (whole, name) => String(values[name] ?? whole)) : sentence;
  }
  // i18next's type checks each call's key and placeholders against the English catalogue.
  return translate as Translate;
}
