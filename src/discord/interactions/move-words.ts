import type { Move } from '../../rules/variants.js';
import { wordsForMove } from '../../text/game-words.js';
import { ENGLISH } from '../../text/languages.js';
import { type Theme, themedEmoji, themedName } from '../../text/theme.js';
import { translator } from '../../text/translate.js';

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ı: 'i', ł: 'l', ß: 'ss' };
/** Custom emoji, keycaps and flags too. */
const ANY_EMOJI = /<a?:\w+:\d+>|.\uFE0F?\u20E3|[\p{RI}\p{Extended_Pictographic}\p{Emoji_Modifier}]/gu;
const KATAKANA_TO_HIRAGANA = -0x60;

/**
 * The move that a word or an emoji names: in the theme, in one of `locales` or in English. They are tried in that
 * order, so a theme may give one move the former name of another.
 */
export function findMove(
  moves: readonly Move[],
  typed: string,
  locales: readonly string[],
  theme: Theme = {},
): Move | undefined {
  const word = simplify(typed);
  if (word === '') return findByEmoji(moves, typed, theme);
  return (
    moves.find((move) => simplify(themedName(theme, move) ?? '') === word) ??
    [...locales, ENGLISH].flatMap((locale) => moves.filter((move) => namesOf(move, locale).includes(word)))[0]
  );
}

export function movesStartingWith(
  moves: readonly Move[],
  typed: string,
  locales: readonly string[],
  theme: Theme,
): Move[] {
  const start = simplify(typed);
  const byEmoji = start === '' && findByEmoji(moves, typed, theme);
  if (byEmoji) return [byEmoji];
  return moves.filter((move) => {
    const themed = themedName(theme, move);
    const names = themed
      ? [simplify(themed)]
      : [...locales, ENGLISH].flatMap((locale) => namesOf(move, locale));
    return names.some((name) => name.startsWith(start));
  });
}

/** Keyboards differ on the variation selector. An emoji can hold others, as one with a skin tone does. */
function findByEmoji(moves: readonly Move[], typed: string, theme: Theme): Move | undefined {
  const bare = (text: string): string => text.replaceAll('\uFE0F', '').trim();
  const exact = moves.find((move) => bare(typed) === bare(themedEmoji(theme, move)));
  const found = moves.filter((move) => bare(typed).includes(bare(themedEmoji(theme, move))));
  return exact ?? (found.length === 1 ? found[0] : undefined);
}

function namesOf(move: Move, locale: string): string[] {
  return wordsForMove(translator(locale), move).map(simplify);
}

/**
 * Drops case, accents, spaces, punctuation and emoji. A phone adds a full stop, and a client sends a
 * suggestion's whole label once it has been edited.
 */
function simplify(text: string): string {
  return text
    .replace(ANY_EMOJI, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}\p{P}\s]/gu, '')
    .replace(/[ıłß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}
