import { z } from 'zod';
import { CommandType, Context, Install } from './constants.js';
import { parseBody, requireValid } from './errors.js';

const LOCALES = `ar bg cs da de el en-GB en-US es-419 es-ES fi fr he hi hr hu id it ja ko lt nl no pl pt-BR ro
  ru sv-SE th tr uk vi zh-CN zh-TW`.split(/\s+/);

const translations = (text: z.ZodString) => z.partialRecord(z.enum(LOCALES), text).nullish();

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]{1,32}$/u)
  .refine((text) => text === text.toLowerCase(), 'A name is in lower case');
const phrase = z.string().min(1).max(100);

const labels = {
  name,
  name_localizations: translations(name),
  description: phrase,
  description_localizations: translations(phrase),
};

const choice = z.object({
  name: phrase,
  name_localizations: translations(phrase),
  value: z.union([z.string().max(100), z.number()]),
});

export const choices = z.array(choice).max(25);

const optionFields = z.object({
  ...labels,
  type: z.int().min(1).max(11),
  required: z.boolean().nullish(),
  autocomplete: z.boolean().nullish(),
  choices: choices.nullish(),
  min_value: z.number().nullish(),
  max_value: z.number().nullish(),
  min_length: z.int().min(0).max(6000).nullish(),
  max_length: z.int().min(1).max(6000).nullish(),
});

const option: z.ZodType<Option> = optionFields.extend({
  options: z.lazy(() => z.array(option).max(25).nullish()),
});

const availability = {
  default_member_permissions: z.coerce.string().regex(/^\d+$/).nullish(),
  contexts: z
    .array(z.literal(Object.values(Context)))
    .min(1)
    .nullish(),
  integration_types: z
    .array(z.literal(Object.values(Install)))
    .min(1)
    .nullish(),
  nsfw: z.boolean().nullish(),
};

const definition = z.discriminatedUnion('type', [
  z.object({
    ...labels,
    ...availability,
    type: z.literal(CommandType.slash).optional(),
    options: z.array(option).max(25).nullish(),
  }),
  z.object({
    ...availability,
    type: z.literal([CommandType.user, CommandType.message, CommandType.entryPoint]),
    name: z.string().min(1).max(32),
    description: z.string().max(100).default(''),
    options: z.undefined().optional(),
  }),
]);

export type Choice = z.infer<typeof choice>;
export type Option = z.infer<typeof optionFields> & { options?: Option[] | null };
export type Definition = z.infer<typeof definition>;
export type Command = Definition & {
  readonly id: string;
  readonly application_id: string;
  readonly version: string;
};

/** Checks one command against Discord's rules. */
export function parseDefinition(body: unknown): Definition {
  const command = parseBody(definition, body);
  checkOptions(command.options ?? [], command.name);
  const size = sizeOf(command);
  requireValid(size <= 8000, `${command.name} has ${size} characters, of 8000 allowed`);
  return command;
}

/** Checks the body of a bulk overwrite. */
export function parseDefinitions(body: unknown): Definition[] {
  const definitions = parseBody(z.array(z.unknown()).max(130), body).map(parseDefinition);
  requireUniqueNames(definitions.map(({ type = CommandType.slash, name }) => `${name} (type ${type})`));
  return definitions;
}

function requireUniqueNames(names: readonly string[]): void {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  requireValid(repeated === undefined, `the name ${repeated} is used twice`);
}

/** The rules on nesting and on choices are left to discord.js, whose builders cannot break them. */
function checkOptions(options: readonly Option[], path: string): void {
  requireUniqueNames(options.map(({ name }) => name));
  options.forEach((option, index) => {
    const at = `${path} ${option.name}`;
    const followsOptional = index > 0 && !options[index - 1]?.required;
    requireValid(!(option.required && followsOptional), `${at} is required but not first`);
    checkOptions(option.options ?? [], at);
  });
}

type Sized = Partial<Omit<Option, 'type'> & Choice>;

/** Discord counts each field at its longest translation. */
function sizeOf(part: Sized): number {
  const longest = (text = '', translated?: Choice['name_localizations']) =>
    Math.max(text.length, ...Object.values(translated ?? {}).map((one) => one?.length ?? 0));
  return [...(part.options ?? []), ...(part.choices ?? [])].reduce(
    (sum, child) => sum + sizeOf(child),
    longest(part.name, part.name_localizations) +
      longest(part.description, part.description_localizations) +
      String(part.value ?? '').length,
  );
}
