import { Locale } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { commands } from '../../../commands/index.js';
import { createLocalizers } from '../../../src/discord/views/localizer.js';
import { type Option, parseDefinitions } from '../../../src/sandbox/definitions.js';
import { ENGLISH, LANGUAGES, nearestLanguage } from '../../../src/text/languages.js';
import { sentencesOf, UNWORDED, withoutPluralForm } from '../../text/sentences.js';
import { ID } from './games.js';
import { everyMessage, send } from './messages.js';

const localizerFor = createLocalizers(ID);

test.each(LANGUAGES)('every board and reply in %s is fully worded and within the limits', (language) => {
  const sent = everyMessage(localizerFor(language)).map(send);

  expect(sent.filter((words) => UNWORDED.test(words))).toEqual([]);
  // Each reader's client words a countdown in its own language, so one must be set apart from the words beside it.
  const countdowns = sent.flatMap((words) => words.split('\n')).filter((line) => line.includes('<t:'));
  expect(countdowns).not.toEqual([]);
  expect(countdowns.filter((line) => /(?<!(^|^-# | · )(⏱️ )?)<t:|<t:\d+:\w>(?!$| · )/.test(line))).toEqual([]);
});

test('those boards and replies use every sentence of the catalogue', () => {
  const localizer = { ...localizerFor(ENGLISH) };
  const t = vi.spyOn(localizer, 't');

  everyMessage(localizer);

  const used = new Set(t.mock.calls.map(([key]) => key));
  // These are worded elsewhere, or only for a variant without rule lines: see test/text/game-words.test.ts.
  const notInViews =
    /^(language$|commands\.|options\.|choices\.(winner|loser|manual|monthly)|.*\.typed$|rules\.beats$)/;
  const unused = sentencesOf(ENGLISH)
    .map(([key]) => withoutPluralForm(key))
    .filter((key) => !used.has(key) && !notInViews.test(key));
  expect(unused).toEqual([]);
});

test('the commands keep the limits, with English names and a description in every language', () => {
  const withOptions = (part: Omit<Option, 'type'>): Omit<Option, 'type'>[] => [
    part,
    ...(part.options ?? []).flatMap(withOptions),
  ];
  const translated = Object.values(Locale).filter((locale) => nearestLanguage(locale) !== ENGLISH);

  const parts = parseDefinitions(commands.map(({ definition }) => definition)).flatMap(withOptions);

  expect(parts.map(({ name }) => name)).toEqual(expect.arrayContaining(['rps', 'throw', 'move']));
  for (const { name, name_localizations, description, description_localizations, choices } of parts) {
    const descriptions = description_localizations ?? {};
    const choiceNames = (choices ?? []).flatMap((one) => [
      one.name,
      ...Object.values(one.name_localizations ?? {}),
    ]);
    expect(name).toMatch(/^[a-z-]+$/);
    expect(name_localizations, name).toBeUndefined();
    expect(Object.keys(descriptions), name).toEqual(translated);
    expect(Object.values(descriptions), name).not.toContain(description);
    expect([description, ...Object.values(descriptions), ...choiceNames].join('\n')).not.toMatch(UNWORDED);
  }
});
