import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOptionChoice,
  type APIApplicationCommandSubcommandOption,
  ApplicationCommandOptionType,
  Locale,
  type LocalizationMap,
} from 'discord.js';
import { z } from 'zod';
import { points, variant } from '../src/referee/documents/fields.js';
import { MAX_POINTS } from '../src/rules/match.js';
import { VARIANT_NAMES } from '../src/rules/variants.js';
import { variantName } from '../src/text/game-words.js';
import type { en } from '../src/text/languages/en.js';
import { ENGLISH, nearestLanguage } from '../src/text/languages.js';
import { type Translate, translator } from '../src/text/translate.js';

type Option = APIApplicationCommandBasicOption;
type Wording = (t: Translate) => string;
type OptionKey = keyof typeof en.options;

/** The options that fix a game's terms, as they arrive. */
export const terms = z.object({ points: points.optional(), variant: variant.optional() });

export function described(wording: Wording): {
  description: string;
  description_localizations: LocalizationMap;
} {
  return { description: wording(translator(ENGLISH)), description_localizations: localizations(wording) };
}

export function subcommand(
  name: keyof typeof en.commands,
  ...options: Option[]
): APIApplicationCommandSubcommandOption {
  return {
    type: ApplicationCommandOptionType.Subcommand,
    name,
    ...described((t) => t(`commands.${name}`)),
    options,
  };
}

export function required(option: Option): Option {
  return { ...option, required: true };
}

export function integerOption(name: string, key: OptionKey, min: number, max: number): Option {
  return { type: ApplicationCommandOptionType.Integer, ...named(name, key), min_value: min, max_value: max };
}

export function userOption(name: string, key: OptionKey): Option {
  return { type: ApplicationCommandOptionType.User, ...named(name, key) };
}

export function choiceOption(
  name: string,
  key: OptionKey,
  choices: APIApplicationCommandOptionChoice<string>[],
): Option {
  return { type: ApplicationCommandOptionType.String, ...named(name, key), choices };
}

export function autocompleteOption(name: string, key: OptionKey, maxLength: number): Option {
  return {
    type: ApplicationCommandOptionType.String,
    ...named(name, key),
    autocomplete: true,
    max_length: maxLength,
  };
}

export function choice(value: string, wording: Wording): APIApplicationCommandOptionChoice<string> {
  return { value, name: wording(translator(ENGLISH)), name_localizations: localizations(wording) };
}

export const pointsOption = integerOption('points', 'points', 1, MAX_POINTS);

export const variantOption = choiceOption(
  'variant',
  'variant',
  VARIANT_NAMES.map((name) => choice(name, (t) => `${name} (${variantName(t, name)})`)),
);

function named(name: string, key: OptionKey): { name: string } & ReturnType<typeof described> {
  return { name, ...described((t) => t(`options.${key}`)) };
}

function localizations(wording: Wording): LocalizationMap {
  const translated = Object.values(Locale).filter((locale) => nearestLanguage(locale) !== ENGLISH);
  return Object.fromEntries(translated.map((locale) => [locale, wording(translator(locale))]));
}
