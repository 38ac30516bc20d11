import { expect, test } from 'vitest';
import { createTranslator, translator } from '../../src/text/translate.js';

test('what a catalogue lacks is said in English, with English plurals', () => {
  const t = createTranslator('ru', { buttons: { accept: 'Принять' } });

  expect(t('buttons.accept')).toBe('Принять');
  expect(t('buttons.decline')).toBe('Decline');
  expect([1, 21].map((count) => t('score.wins', { count }))).toEqual(['1 win', '21 wins']);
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
