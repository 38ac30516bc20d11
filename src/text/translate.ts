import { createInstance, type ParseKeys, type TFunction } from 'i18next';
import type { Catalogue } from './catalogue.js';
import { en } from './languages/en.js';
import { CATALOGUES, ENGLISH, nearestLanguage } from './languages.js';

// This makes the compiler check each call's key and placeholders against the English catalogue.
declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export type Translate = TFunction;

type Values = Readonly<{ count?: number; defaultValue?: string } & Record<string, unknown>>;

/** A plural is kept for each count, so without a limit the memory would grow with players' records. */
const HIGHEST_COUNT_KEPT = 100;

const TRANSLATORS = new Map(
  Object.entries(CATALOGUES).map(([language, catalogue]) => [
    language,
    createTranslator(language, catalogue),
  ]),
);

export function translator(locale: string): Translate {
  return TRANSLATORS.get(nearestLanguage(locale)) ?? createTranslator(ENGLISH, en);
}

/**
 * A call of i18next's `t` is slow, and a board takes a dozen. So i18next is asked once for each sentence, with
 * its placeholders left in, and those are filled here. A value is always plain text, whatever it holds.
 */
export function createTranslator(language: string, catalogue: Catalogue): Translate {
  const i18n = createInstance();
  void i18n.init({
    lng: language,
    fallbackLng: ENGLISH,
    resources: { [ENGLISH]: { translation: en }, [language]: { translation: catalogue } },
    initAsync: false,
  });
  /** Each is split into its words and its placeholders' names, in turn. */
  const sentences = new Map<string, string[]>();

  function translate(key: ParseKeys, values: Values = {}): string {
    const { count, defaultValue = key } = values;
    const id = count === undefined ? key : `${key} ${count}`;
    let parts = sentences.get(id);
    if (!parts) {
      parts = i18n.t(key, { count, defaultValue, skipInterpolation: true }).split(/{{(\w+)}}/);
      if ((count ?? 0) <= HIGHEST_COUNT_KEPT) sentences.set(id, parts);
    }
    return parts.reduce((text, part, index) => text + (index % 2 ? (values[part] ?? `{{${part}}}`) : part));
  }
  // No function can be written to i18next's own type, which is what checks the keys.
  return translate as Translate;
}

/** A translator that passes all that `t` says through `reword`. */
export function rewording(t: Translate, reword: (text: string, key: string) => string): Translate {
  return new Proxy(t, { apply: (_, self, args) => reword(Reflect.apply(t, self, args), args[0]) });
}
