import type { Move } from '../../rules/variants.js';
import { wordsForMove } from '../../text/game-words.js';
import { ENGLISH } from '../../text/languages.js';
import { translator } from '../../text/translate.js';

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = { ı: 'i', ł: 'l', ß: 'ss' };
const KATAKANA_TO_HIRAGANA = -0x60;

/** The move that a word names, in the user's language or in English. */
export function findMove(moves: readonly Move[], typed: string, locale: string): Move | undefined {
  const word = simplify(typed);
  return moves.find((move) => namesOf(move, locale).includes(word));
}

export function movesStartingWith(moves: readonly Move[], typed: string, locale: string): Move[] {
  const start = simplify(typed);
  return moves.filter((move) => namesOf(move, locale).some((name) => name.startsWith(start)));
}

function namesOf(move: Move, locale: string): string[] {
  return [translator(locale), translator(ENGLISH)].flatMap((t) => wordsForMove(t, move)).map(simplify);
}

/** Drops case, accents, spaces and emoji: a client sends a suggestion's whole label once it has been edited. */
function simplify(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}\p{Extended_Pictographic}\s]/gu, '')
    .replace(/[ıłß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
}
