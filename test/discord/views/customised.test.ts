import { describe, expect, test } from 'vitest';
import { SUBCOMMAND_NAMES } from '../../../commands/index.js';
import { findMove } from '../../../src/discord/interactions/move-words.js';
import { createLocalizers } from '../../../src/discord/views/localizer.js';
import { refusalView } from '../../../src/discord/views/refusal.js';
import { rulesView } from '../../../src/discord/views/rules.js';
import { ALL_MOVES, emojiOf } from '../../../src/rules/variants.js';
import { ruleLine } from '../../../src/text/game-words.js';
import { en } from '../../../src/text/languages/en.js';
import { ENGLISH, LANGUAGES } from '../../../src/text/languages.js';
import { translator } from '../../../src/text/translate.js';
import { UNWORDED } from '../../text/sentences.js';
import { ID } from './games.js';
import { everyMessage, send } from './messages.js';

const FIRE = { moves: { rock: { name: 'Fire', emoji: '🔥' } } };
const wordsOf = (language, custom) =>
  everyMessage(createLocalizers(ID, custom)(language)).map(send).join('\n');
const commandsIn = (words) => new Set([...words.matchAll(/<\/([^:]+):/g)].map(([, name]) => name));

describe.each(LANGUAGES)('in %s', (language) => {
  test.each([
    [['start', 'challenge', 'score']],
    ...(language === ENGLISH
      ? [[[]], [['rules', 'open', 'forfeit', 'leaderboard']], [SUBCOMMAND_NAMES]]
      : []),
  ])('the messages name all of %j, under the host’s command, and no other', (subcommands) => {
    const words = wordsOf(language, { command: 'janken', subcommands });

    const offered = subcommands.length > 0 ? [...subcommands, 'forget'] : [];
    // No sentence names `rules`.
    const expected = offered.filter((name) => name !== 'rules').map((name) => `janken ${name}`);
    expect(commandsIn(words)).toEqual(new Set(expected));
    expect(words).not.toMatch(/\/rps|\0|^(-#?|#+) *$/m);
    expect(words).not.toMatch(UNWORDED);
  });

  test('a refusal keeps its reason when it loses its hint', () => {
    const { t, commands } = createLocalizers(ID, { subcommands: [] })(language);
    const whole = createLocalizers(ID)(language);
    const keys = Object.keys(en.refusals).map((key) => `refusals.${key}`);

    for (const key of [...keys, 'notices.slow', 'notices.uncertain', 'score.empty', 'leaderboard.empty']) {
      expect(t(key, commands), key).not.toBe('');
      expect(whole.t(key, whole.commands).startsWith(t(key, commands)), key).toBe(true);
    }
  });

  test('the longest theme keeps every message within the limits, and leaves no former move in one', () => {
    const look = (move, index) => [
      move,
      { name: `${index}${'*'.repeat(31)}`, emoji: `<a:${'e'.repeat(32)}:${ID}>` },
    ];
    const words = wordsOf(language, { theme: { moves: Object.fromEntries(ALL_MOVES.map(look)) } });

    const former = ALL_MOVES.flatMap((move) => [emojiOf(move), translator(language)(`moves.${move}.label`)]);
    // Japanese writes some moves with syllables that other words have too.
    const whole = former.map((word) => new RegExp(`(?<![\\p{L}])${word}(?![\\p{L}])`, 'iu'));
    expect(
      words.split('\n').filter((line) => whole.some((word) => word.test(line)) && !/`/.test(line)),
    ).toEqual([]);
  });

  test('a renamed move beats another, and the other rules keep their words', () => {
    const { t } = createLocalizers(ID, { theme: FIRE })(language);
    const plain = translator(language);

    expect(ruleLine(t, 'classic', 'rock', 'scissors')).toBe(
      plain('rules.beats', { winner: 'Fire', loser: plain('moves.scissors.inline') }),
    );
    expect(ruleLine(t, 'classic', 'rock', 'paper')).toBe(
      plain('rules.beats', { winner: plain('moves.paper.label'), loser: 'Fire' }),
    );
    expect(ruleLine(t, 'classic', 'paper', 'scissors')).toBe(plain('beats.scissors-paper'));
  });
});

test('the rules have no button for a page with nothing on it', () => {
  const page = (subcommands) => send(rulesView(createLocalizers(ID, { subcommands })(ENGLISH), 'classic'));

  expect(page(['rules'])).not.toMatch(/More games|How to play/);
  expect(page(['rules', 'arena'])).toContain('More games');
});

test('a name is text in a sentence, and stands as it is on a button', () => {
  const name = '*{{move}}* @here';
  const localizer = createLocalizers(ID, { theme: { moves: { scissors: { name } } } })(ENGLISH);

  expect(send(refusalView(localizer, { refused: 'alreadyMoved', move: 'scissors' }))).toContain(
    'You already chose \\*{{move}}\\* @\u200bhere this round',
  );
  expect(everyMessage(localizer).flatMap((message) => send(message).split('\n'))).toContain(name);
});

test.each([
  ['fire', 'rock'],
  ['rock', 'paper'],
  ['Stein', 'rock'],
  [`<:blaze:${ID}>`, 'rock'],
  ['🇯🇵', 'paper'],
  ['🇯🇵 Rock', 'paper'],
  ['🇯🇲', undefined],
  ['1️⃣', 'scissors'],
  ['🪨', undefined],
])('under a theme, "%s" is %s', (typed, move) => {
  const moves = {
    rock: { name: 'Fire', emoji: `<:blaze:${ID}>` },
    paper: { name: 'Rock', emoji: '🇯🇵' },
    scissors: { emoji: '1️⃣' },
  };
  expect(findMove(ALL_MOVES, typed, ['de'], { moves })).toBe(move);
});
