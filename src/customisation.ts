// The options with which a host makes the game its own.

import { resolveColor } from 'discord.js';
import { z } from 'zod';
import { SUBCOMMAND_NAMES } from '../commands/index.js';
import { findMove } from './discord/interactions/move-words.js';
import { oneLine } from './discord/views/plain-text.js';
import { ALL_MOVES } from './rules/variants.js';
import { type Theme, themedEmoji, themedName } from './text/theme.js';

/** Discord allows 32 characters, and `-admin` takes six. */
const COMMAND = /^[\p{Ll}\p{Lm}\p{Lo}\p{N}\p{sc=Devanagari}\p{sc=Thai}_-]+$/u;
const LONGEST_COMMAND = 26;
const LONGEST_MOVE_NAME = 32;
// biome-ignore lint/complexity/useRegexLiterals: the compiler's target has no `v` flag, though Node 20 has.
const EMOJI = new RegExp('^(\\p{RGI_Emoji}|<a?:\\w{2,32}:\\d{17,20}>)$', 'v');

const color = z.union(
  [
    z.int().min(0).max(0xffffff),
    z.templateLiteral(['#', z.string().regex(/^[\da-fA-F]{6}$/)]).transform((hex) => resolveColor(hex)),
  ],
  "expected a colour such as 0xff8800 or '#ff8800'",
);

const name = z
  .string()
  .overwrite(oneLine)
  .max(LONGEST_MOVE_NAME)
  .regex(/[\p{L}\p{N}]/u, 'expected a letter or a digit in it, so that it can be typed');

// Some emoji are often written without the variation selector that ends them.
const emoji = z
  .string()
  .refine((text) => EMOJI.test(text) || EMOJI.test(`${text}\uFE0F`), "expected one emoji, or '<:name:id>'");

const themedMove = z.strictObject({ name: name.optional(), emoji: emoji.optional() });

const theme = z
  .strictObject({
    color: color.optional(),
    moves: z.partialRecord(z.enum(ALL_MOVES), themedMove.optional()).optional(),
  })
  .refine(keepsMovesApart, {
    error: 'expected each move to have a name and an emoji of its own',
    when: ({ issues }) => issues.length === 0,
  });

export const customisationFields = {
  command: z
    .string()
    .max(LONGEST_COMMAND)
    .regex(COMMAND, 'expected lower-case letters, digits, - or _, without the slash')
    .optional(),
  subcommands: z.enum(SUBCOMMAND_NAMES).array().optional(),
  theme: theme.optional(),
};

function keepsMovesApart(theme: Theme): boolean {
  return ALL_MOVES.every((move) =>
    [themedName(theme, move) ?? move, themedEmoji(theme, move)].every(
      (typed) => findMove(ALL_MOVES, typed, [], theme) === move,
    ),
  );
}
