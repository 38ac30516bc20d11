import { expect, test } from 'vitest';
import { findMove } from '../../../src/discord/interactions/move-words.js';
import { ALL_MOVES, emojiOf, movesOf } from '../../../src/rules/variants.js';
import { moveLabel, wordsForMove } from '../../../src/text/game-words.js';
import { LANGUAGES } from '../../../src/text/languages.js';
import { translator } from '../../../src/text/translate.js';
import { startDuel, startWorld } from '../../support/world.js';

test.each(LANGUAGES)('in %s each word for a move names that move and no other', (language) => {
  const t = translator(language);
  for (const move of ALL_MOVES) {
    const words = [...wordsForMove(t, move), move].flatMap((word) => [
      word,
      word.toLocaleUpperCase(language),
      word.normalize('NFD').replace(/\p{M}/gu, ''),
      ` ${emojiOf(move)} ${word} `,
    ]);
    for (const word of words) {
      expect(
        ALL_MOVES.filter((one) => findMove([one], word, [language])),
        word,
      ).toEqual([move]);
    }
  }
});

test.each([
  ['fr', 'lezard', 'lizard'],
  ['fr', 'LÉZARD', 'lizard'],
  ['es-419', 'tijera', 'scissors'],
  ['es-ES', 'Tijeras', 'scissors'],
  ['fr', 'papier', 'paper'],
  ['ja', 'ハサミ', 'scissors'],
  ['tr', 'tas', 'rock'],
  ['tr', 'kagit', 'paper'],
  ['pl', 'kamien', 'rock'],
  ['ru', 'ящерица', 'lizard'],
  ['ja', 'ぐー', 'rock'],
  ['ko', '가위', 'scissors'],
  ['de', 'piedra', undefined],
  ['de', '', undefined],
  ['en-US', 'Paper.', 'paper'],
  ['en-US', ' “rock”! ', 'rock'],
  ['ja', 'パー。', 'paper'],
  ['es-ES', '¡Piedra!', 'rock'],
  ['en-US', '✂', 'scissors'],
  ['en-US', '🖖🏽', 'spock'],
  ['en-US', '🪨📄', undefined],
  ['en-US', 'rock paper', undefined],
  ['en-US', '...', undefined],
])('in %s "%s" is %s', (locale, word, move) => {
  expect(findMove(ALL_MOVES, word, [locale])).toBe(move);
});

test('/rps throw plays every move in every language, and in English', async () => {
  const world = await startWorld();
  for (const locale of LANGUAGES) {
    const t = translator(locale);
    const player = world.addPerson(locale, { locale });
    const board = await player.run('start', { points: 100, variant: 'rpsls' });
    const throws = [
      ...movesOf('rpsls').map((move) => [moveLabel(t, move), move] as const),
      ['paper', 'paper'] as const,
    ];

    for (const [word, move] of throws) {
      world.skip(1000);
      await player.run('throw', { move: word });
      expect(board.text, `${locale} ${word}`).toMatch(new RegExp(`^# ${emojiOf(move)} `));
    }
  }
});

test("an unknown word is refused with the match's moves in the user's language", async () => {
  const player = (await startWorld()).addPerson('Dora', { locale: 'de' });
  await player.run('start', { points: 1 });

  const refusal = await player.run('throw', { move: 'Brunnen' });

  expect(refusal.text).toContain('Zur Wahl stehen: 🪨 Stein, 📄 Papier und ✂️ Schere.');
});

test("autocomplete offers the match's moves in the user's language", async () => {
  const { sandbox, channel, addPerson } = await startWorld();
  const fleur = addPerson('Fleur', { locale: 'fr' });
  const suggest = async (move: string) => {
    const { choices } = await sandbox.autocomplete(fleur.user, channel, 'rps throw', 'move', { move }).answer;
    return choices?.map(({ name, value }) => `${name}=${value}`);
  };

  expect(await suggest('lez')).toEqual(['🦎 Lézard=lizard']);
  expect(await suggest('sci')).toEqual(['✂️ Ciseaux=scissors']);
  expect(await suggest('puits')).toEqual([]);

  await fleur.run('start', { points: 1 });
  expect(await suggest('')).toEqual(['🪨 Pierre=rock', '📄 Feuille=paper', '✂️ Ciseaux=scissors']);
});

test.each([
  ['Stein', 'rock'],
  ['🪨', 'rock'],
  ['✂️ Schere', 'scissors'],
  ['Paper.', 'paper'],
])('on a German board, an English speaker who types "%s" plays %s', async (typed, move) => {
  const { ann, addPerson, sandbox, channel } = await startWorld();
  const board = await addPerson('Dora', { locale: 'de' }).run('open');
  await ann.press(board, 'Annehmen');

  const { choices } = await sandbox.autocomplete(ann.user, channel, 'rps throw', 'move', { move: typed })
    .answer;

  expect(choices.map(({ value }) => value)).toEqual([move]);
  expect((await ann.run('throw', { move: typed })).text).toContain(`You chose ${move}.`);
});

test('the emoji of a move that is not in the match is refused, and plays nothing', async () => {
  const { ann, ben } = await startWorld();
  const board = await startDuel(ann, ben);
  expect((await ann.run('throw', { move: '🦎' })).text).toContain('not a move in this match');
  expect(board.text).toContain(`Waiting for ${ann.mention} and ${ben.mention}`);
});
