import { readdirSync } from 'node:fs';
import { Locale } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { ALL_MOVES, movesOf, VARIANT_NAMES } from '../../src/rules/variants.js';
import { ENGLISH, LANGUAGES, nearestLanguage } from '../../src/text/languages.js';
import { translator } from '../../src/text/translate.js';
import { sentencesOf, withoutPluralForm } from './sentences.js';

const english = new Map(sentencesOf(ENGLISH));
const keysOf = (language: string) => sentencesOf(language).map(([key]) => key);
const placeholdersIn = (sentence = '') => (sentence.match(/{+[^{}]*}*|}+/g) ?? []).sort();

/** Every language must have the words of these variants. Any other may be in English only. */
const TRANSLATED = ['classic', 'rpsls', ...movesOf('rpsls')];
const UNTRANSLATED = [...VARIANT_NAMES, ...ALL_MOVES].filter((name) => !TRANSLATED.includes(name));
const mayBeEnglishOnly = (key: string) =>
  /^(moves|beats|variants|credits)\./.test(key) &&
  key.split(/[.-]/).some((word) => UNTRANSLATED.includes(word));

test('every file in the folder is registered, under a code that Discord knows', () => {
  const files = readdirSync('src/text/languages').filter((file) => /(?<!^index)\.ts$/.test(file));
  expect(LANGUAGES).toHaveLength(files.length);
  expect(Object.values(Locale)).toEqual(expect.arrayContaining([...LANGUAGES]));
  expect(new Set(LANGUAGES.map((language) => translator(language)('language'))).size).toBe(files.length);
});

describe.each(LANGUAGES)('%s', (language) => {
  test('has the English keys, with every plural form of the language', () => {
    const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
    const expected = keysOf(ENGLISH).flatMap((key) => {
      const stem = withoutPluralForm(key);
      return stem === key ? [key] : pluralCategories.map((form) => `${stem}_${form}`);
    });
    // Any language may word a count of 0 apart.
    const isOptional = (key: string) =>
      key.endsWith('_zero') && !expected.includes(key) && english.has(`${withoutPluralForm(key)}_other`);

    const required = (keys: string[]) =>
      new Set(keys.filter((key) => !isOptional(key) && !mayBeEnglishOnly(key)));

    expect(required(keysOf(language))).toEqual(required(expected));
  });

  test('has the English placeholders', () => {
    for (const [key, sentence] of sentencesOf(language)) {
      const stem = withoutPluralForm(key);
      const original = english.get(stem === key ? key : `${stem}_other`);
      // A form that stands for one number alone may spell it out. Russian's `_one` is also 21 and 31.
      const isNeeded = (placeholder: string) => placeholder !== '{{count}}' || !isForOneNumber(key);

      expect(placeholdersIn(sentence).filter(isNeeded), key).toEqual(
        placeholdersIn(original).filter(isNeeded),
      );
    }
  });

  test('has no sentence that is blank, padded or more than a line', () => {
    expect(sentencesOf(language).filter(([, sentence]) => !/^\S(.*\S)?$/.test(sentence))).toEqual([]);
  });

  function isForOneNumber(key: string) {
    const rules = new Intl.PluralRules(language);
    const counts = Array.from({ length: 200 }, (_, index) => index + 1);
    const covered = counts.filter((count) => key.endsWith(`_${rules.select(count)}`));
    return key.endsWith('_zero') || covered.length === 1;
  }
});

test.each([
  ['en-US', 0, '0 wins'],
  ['en-US', 1, '1 win'],
  ['es-ES', 1_000_000, '1000000 de victorias'],
  ['pt-BR', 0, '0 vitórias'],
  ['pt-BR', 1, '1 vitória'],
  ['fr', 0, '0 victoire'],
  ['de', 2, '2 Siege'],
  ['ru', 21, '21 победа'],
  ['ru', 3, '3 победы'],
  ['ru', 11, '11 побед'],
])('%s counts %i as "%s"', (language, count, words) => {
  expect(translator(language)('score.wins', { count })).toBe(words);
});

test.each([
  ['en-GB', 'en-US'],
  ['es-419', 'es-ES'],
  ['pt-BR', 'pt-BR'],
  ['pt-PT', 'pt-BR'],
  ['tlh', 'en-US'],
  ['', 'en-US'],
  ['constructor', 'en-US'],
])('the language nearest to "%s" is %s', (locale, language) => {
  expect(nearestLanguage(locale)).toBe(language);
});
