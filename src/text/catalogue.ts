import type { en } from './languages/en.js';

type PluralForm = 'zero' | 'one' | 'two' | 'few' | 'many';

/** The shape of `T` with any wording, where each plural has `_other` and whichever forms the language needs. */
type Translated<T> = {
  readonly [K in keyof T as K extends `${string}_one` ? never : K]: T[K] extends string
    ? string
    : Translated<T[K]>;
} & {
  readonly [K in keyof T as K extends `${infer Stem}_other` ? `${Stem}_${PluralForm}` : never]?: string;
};

export type Catalogue = Translated<typeof en>;
