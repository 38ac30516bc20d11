import { expect, test } from 'vitest';
import { createTranslator, translator } from '../../src/text/translate.js';

test('what a catalogue lacks is said in English, with English plurals', () => {
  const t = createTranslator('ru', { buttons: { accept: 'Принять' } });

  expect(t('buttons.accept')).toBe('Принять');
  expect(t('buttons.decline')).toBe('Decline');
  expect([1, 21].map((count) => t('score.wins', { count }))).toEqual(['1 win', '21 wins']);
});

test('a sentence that is used again takes its new values, and the plural form of its new count', () => {
  const t = translator('ru');
  const counts = [1, 2, 5, 1, 101, 102];

  expect(counts.map((count) => t('score.wins', { count })).join(', ')).toBe(
    '1 победа, 2 победы, 5 побед, 1 победа, 101 победа, 102 победы',
  );
});

test.each([
  '{{second}}',
  '{{first}}',
  '{{- second}}',
  '{{',
  '$t(language)',
  '$t(board.round, {"round": "{{second}}"})',
  "$& $1 $$ $'",
  '<@1> & "a/b"',
])('the value %s stays text', (value) => {
  const t = translator('en-US');

  expect(t('board.versus', { first: value, second: 'Ben' })).toBe(`${value} vs Ben`);
  expect(t('board.versus', { first: 'Ann', second: value })).toBe(`Ann vs ${value}`);
});

test('two values cannot join into a nested key', () => {
  const values = { first: '$t(language,', second: ')' };

  expect(translator('en-US')('board.versus', values)).toBe('$t(language, vs )');
});
