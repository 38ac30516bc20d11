// The checks on all that a host passes to the library. `api.ts` has the same options as types.

import { resolveColor } from 'discord.js';
import { z } from 'zod';
import { SUBCOMMAND_NAMES } from '../commands/index.js';
import { LONGEST_STAKE, toUserText } from '../commands/options.js';
import { DIFFICULTIES } from './computer/difficulty.js';
import { findMove } from './discord/interactions/move-words.js';
import { oneLine } from './discord/views/plain-text.js';
import { DEFAULTS } from './host/settings.js';
import { id, points, variant } from './referee/documents/fields.js';
import { MAX_TURN_SECONDS } from './referee/documents/messages.js';
import { PACES } from './referee/documents/server.js';
import { ALL_MOVES } from './rules/variants.js';
import { KNOWN_ADDRESSES } from './store/address.js';
import { type Theme, themedEmoji, themedName } from './text/theme.js';

/** Discord allows 32 characters, and `-admin` takes six. */
const COMMAND = /^[\p{Ll}\p{Lm}\p{Lo}\p{N}\p{sc=Devanagari}\p{sc=Thai}_-]+$/u;
const LONGEST_COMMAND = 26;
const LONGEST_MOVE_NAME = 32;
const MOST_DATA_BYTES = 1024;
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

function keepsMovesApart(theme: Theme): boolean {
  return ALL_MOVES.every((move) =>
    [themedName(theme, move) ?? move, themedEmoji(theme, move)].every(
      (typed) => findMove(ALL_MOVES, typed, [], theme) === move,
    ),
  );
}

const commandOptions = z.strictObject({
  command: z
    .string()
    .max(LONGEST_COMMAND)
    .regex(COMMAND, 'expected lower-case letters, digits, - or _, without the slash')
    .optional(),
  subcommands: z.enum(SUBCOMMAND_NAMES).array().optional(),
  theme: theme.optional(),
});

const method = z.function();
const keyv = z.object(
  { opts: z.object({ store: z.object({}) }), get: method, set: method, delete: method },
  'expected a Keyv',
);
const databaseUrl = z.string().regex(/^(sqlite|rediss?|postgres(ql)?):\/\/./i, `expected ${KNOWN_ADDRESSES}`);

const rpsOptions = commandOptions.extend({
  databaseUrl: databaseUrl.optional(),
  keyv: keyv.optional(),
  turnSeconds: z.int().min(1).max(MAX_TURN_SECONDS).default(DEFAULTS.turnSeconds),
  rateLimit: z.int().min(0).default(DEFAULTS.rateLimit),
  logger: z.object({ debug: method, info: method, warn: method, error: method }).optional(),
  beforeStart: method.optional(),
  onEnd: method.optional(),
});

/** discord.js gives null for an option that the user left out, and a host may pass that straight on. */
const orDefault = <T>(schema: z.ZodType<T>) => schema.nullish().transform((value) => value ?? undefined);

const data = z
  .json()
  .transform((json) => JSON.stringify(json))
  .refine(
    (text) => Buffer.byteLength(text) <= MOST_DATA_BYTES,
    `expected at most ${MOST_DATA_BYTES} bytes of JSON`,
  );

const stake = z
  .string()
  .refine((text) => [...text].length <= LONGEST_STAKE, `expected at most ${LONGEST_STAKE} characters`);

const terms = z.strictObject({
  points: orDefault(points),
  variant: orDefault(variant),
  data: orDefault(data),
});

/** Each is under the name of the function that takes it. */
const SCHEMAS = {
  createCommands: commandOptions,
  createRps: rpsOptions.refine(
    (options) => !options.keyv || !options.databaseUrl,
    'give either keyv or databaseUrl, as the game has one database',
  ),
  attach: z.strictObject({ register: z.boolean().default(true) }),
  play: terms.extend({ difficulty: orDefault(z.enum(DIFFICULTIES)) }),
  challenge: terms.extend({
    opponent: orDefault(z.object({ id, bot: z.boolean() }, 'expected a discord.js User')),
    pace: orDefault(z.enum(PACES)),
    stake: orDefault(stake).transform(toUserText),
  }),
  record: z.object({ guildId: id.nullable(), userId: id }),
  leaderboard: z.object({
    guildId: id,
    options: z.strictObject({ limit: z.int().min(1).max(100).default(10) }),
  }),
  forget: z.object({ userId: id }),
  backup: z.strictObject({ skipDamaged: z.boolean().default(false) }),
  restore: z.strictObject({ force: z.boolean().default(false) }),
};

type Parsed = { [Caller in keyof typeof SCHEMAS]: z.output<(typeof SCHEMAS)[Caller]> };

/** The error never repeats a value, because a database address can hold a password. */
export function parseOptions<Caller extends keyof Parsed>(caller: Caller, options: unknown): Parsed[Caller] {
  const schemas: { [Name in keyof Parsed]: z.ZodType<Parsed[Name]> } = SCHEMAS;
  const result = schemas[caller].safeParse(options);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.') || 'options'}: ${message}`);
  throw new TypeError(`${caller} was given a wrong option. ${faults.join('; ')}.`);
}
