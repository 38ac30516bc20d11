import type { en } from './languages/en.js';

/** A plural such as `wins_other` may come in any of the forms that a language needs. */
type Forms<Key> = Key extends `${infer Stem}_other` ? `${Stem}_${Intl.LDMLPluralRule}` : Key;

type Translated<T> = {
  readonly [K in keyof T as Forms<K>]?: T[K] extends string ? string : Translated<T[K]>;
};

/** Any part of the English catalogue, in other words. What is left out is shown in English. */
export type Catalogue = Translated<typeof en>;
