import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { nearestExisting } from '../base/folders.js';

const COMMENT =
  "ends in a comment, which Docker's --env-file and systemd pass on as part of the value: move the comment to a line of its own";

const MISTAKES: readonly (readonly [pattern: RegExp, causeAndRemedy: string])[] = [
  // "Bot #2/rps.db" is a name.
  [/\s#\s|\.\w+\s*#/, COMMENT],
  [/^\/?~/, 'starts with ~, which only a shell expands: write the home folder out in full'],
  [/\$[\w{(]|%[a-z_]{3,}%/i, 'holds a variable that nothing has expanded: write its value out in full'],
  [/\?/, 'ends in options, of which the bot takes none: remove all from the ? on'],
  // A decoder puts this character in place of a byte that is not UTF-8.
  [/\ufffd/, 'has a letter that was saved in another encoding: save the file that sets it as UTF-8'],
];

/**
 * Finishes "NAME …" if nobody can have meant this path. Creating it would work, and every record would seem lost.
 * Only the part that would be created is judged, because the records may be in what exists.
 */
export function pathMistake(path: string): string | undefined {
  if (existsSync(path)) return undefined;
  const folder = nearestExisting(dirname(path));
  const newPart = folder === '.' ? path : path.slice(folder.length);
  return MISTAKES.find(([pattern]) => pattern.test(newPart))?.[1];
}

/** Finishes "NAME …" if a value that is no path ends in a comment. */
export function commentMistake(value: string): string | undefined {
  // What comes before an @ is a password, which may hold anything.
  return /\s[#;][^@]*$/.test(value) ? COMMENT : undefined;
}
