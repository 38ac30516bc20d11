import { createInstance } from 'i18next';
import { expect, test } from 'vitest';
import { moveLabel, ruleLine, variantCredit, variantName, wordsForMove } from '../../src/text/game-words.js';
import { en } from '../../src/text/languages/en.js';
import { translator } from '../../src/text/translate.js';

test('a variant is worded by the catalogue', () => {
  const t = translator('de');

  expect(variantName(t, 'rpsls')).toBe('Schere, Stein, Papier, Echse, Spock');
  expect(ruleLine(t, 'rpsls', 'paper', 'lizard')).toBe('Echse frisst Papier.');
  expect(ruleLine(t, 'rpsls', 'paper', 'paper')).toBeUndefined();
  expect(variantCredit(t, 'rpsls')).toContain('Sam Kass');
});

test('a variant that no catalogue mentions still has plain words', async () => {
  const t = await createInstance().init({
    lng: 'en',
    resources: { en: { translation: { rules: en.rules } } },
  });

  expect(variantName(t, 'classic')).toBe('Rock, Paper, Scissors');
  expect(moveLabel(t, 'lizard')).toBe('Lizard');
  expect(wordsForMove(t, 'lizard')).toContain('lizard');
  expect(ruleLine(t, 'classic', 'rock', 'paper')).toBe('Paper beats rock.');
  expect(variantCredit(t, 'rpsls')).toBe('');
});
