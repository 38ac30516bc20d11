import {
  type APIApplicationCommandOptionChoice,
  Locale,
  type LocalizationMap,
  type SharedNameAndDescription,
  SlashCommandIntegerOption,
  SlashCommandStringOption,
  SlashCommandSubcommandBuilder,
} from 'discord.js';
import type { Options } from '../src/discord/interactions/options.js';
import { oneLine } from '../src/discord/views/plain-text.js';
import { PACES } from '../src/referee/documents/server.js';
import type { GameOptions } from '../src/referee/game/terms.js';
import { MAX_POINTS } from '../src/rules/match.js';
import { VARIANT_NAMES } from '../src/rules/variants.js';
import { variantName, withThemedNames } from '../src/text/game-words.js';
import type { en } from '../src/text/languages/en.js';
import { ENGLISH, nearestLanguage } from '../src/text/languages.js';
import type { Theme } from '../src/text/theme.js';
import { type Translate, translator } from '../src/text/translate.js';

export const LONGEST_STAKE = 80;
const LONGEST_CHOICE = 100;

type Wording = (t: Translate) => string;
type DescriptionKey = `commands.${keyof typeof en.commands}` | `options.${keyof typeof en.options}`;

/** Gives a builder its name, and its description from the catalogues in every language. */
export function named<Builder extends SharedNameAndDescription>(
  builder: Builder,
  name: string,
  key: DescriptionKey,
): Builder {
  return builder
    .setName(name)
    .setDescription(translator(ENGLISH)(key))
    .setDescriptionLocalizations(localizations((t) => t(key)));
}

export function subcommand(name: keyof typeof en.commands): SlashCommandSubcommandBuilder {
  return named(new SlashCommandSubcommandBuilder(), name, `commands.${name}`);
}

export function choice(value: string, wording: Wording): APIApplicationCommandOptionChoice<string> {
  return { value, name: wording(translator(ENGLISH)), name_localizations: localizations(wording) };
}

export function pointsOption(): SlashCommandIntegerOption {
  return named(new SlashCommandIntegerOption(), 'points', 'options.points')
    .setMinValue(1)
    .setMaxValue(MAX_POINTS);
}

export function variantOption(): SlashCommandStringOption {
  return named(new SlashCommandStringOption(), 'variant', 'options.variant').addChoices(variantChoices({}));
}

export function variantChoices(theme: Theme): APIApplicationCommandOptionChoice<string>[] {
  return VARIANT_NAMES.map((variant) =>
    choice(variant, (t) => {
      const name = `${variant} (${variantName(withThemedNames(t, theme), variant)})`;
      return name.length <= LONGEST_CHOICE ? name : variant;
    }),
  );
}

export function paceOption(key: DescriptionKey = 'options.pace'): SlashCommandStringOption {
  return named(new SlashCommandStringOption(), 'pace', key).addChoices(
    PACES.map((pace) => choice(pace, (t) => t(`choices.${pace}`))),
  );
}

export function stakeOption(): SlashCommandStringOption {
  return named(new SlashCommandStringOption(), 'stake', 'options.stake').setMaxLength(LONGEST_STAKE);
}

/** A challenge has the same terms whether it is to one person or to anyone. */
export function withDuelOptions(builder: SlashCommandSubcommandBuilder): SlashCommandSubcommandBuilder {
  return builder
    .addIntegerOption(pointsOption())
    .addStringOption(variantOption())
    .addStringOption(paceOption())
    .addStringOption(stakeOption());
}

/** Undefined for an option that was left out, or that holds nothing to see. */
export function toUserText(typed: string | undefined): string | undefined {
  const line = oneLine(typed ?? '');
  return /[^\p{Cf}\s]/u.test(line) ? line : undefined;
}

/** Reads the options that every command which starts a game may have. */
export function readGameOptions(options: Options): GameOptions {
  return {
    points: options.getInteger('points'),
    variant: options.getChoice('variant', VARIANT_NAMES),
    turnSeconds: options.getInteger('turn-seconds'),
    pace: options.getChoice('pace', PACES),
    stake: toUserText(options.getString('stake')),
  };
}

function localizations(wording: Wording): LocalizationMap {
  const translated = Object.values(Locale).filter((locale) => nearestLanguage(locale) !== ENGLISH);
  return Object.fromEntries(translated.map((locale) => [locale, wording(translator(locale))]));
}
