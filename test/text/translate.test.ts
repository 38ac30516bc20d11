import { createInstance } from 'i18next';
import { expect, test } from 'vitest';
import { CATALOGUES, LANGUAGES } from '../../src/text/languages.js';
import { translator } from '../../src/text/translate.js';
import { sentencesOf, withoutPluralForm } from './sentences.js';

test.each(LANGUAGES)('%s says what i18next alone would, also the second time', async (language) => {
  const plain = await createInstance().init({
    lng: language,
    resources: { [language]: { translation: CATALOGUES[language] } },
    interpolation: { escapeValue: false },
  });
  const t = translator(language);

  for (const [form, sentence] of sentencesOf(language)) {
    const key = withoutPluralForm(form);
    const names = [...sentence.matchAll(/{{(\w+)}}/g)].map(([, name]) => name);
    for (const count of key === form ? [1, 2] : [1, 0, 2, 5, 21, 1_000_000]) {
      const values = { ...Object.fromEntries(names.map((name) => [name, `<@${name}${count}>`])), count };
      expect(t(key, values)).toBe(plain(key, values));
    }
  }
});

test('a value stays text, whatever it looks like', () => {
  const values = { first: '{{second}} $& $t(language)', second: '' };
  expect(translator('en-US')('board.versus', values)).toBe('{{second}} $& $t(language) vs ');
});
