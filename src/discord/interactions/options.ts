import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandInteractionDataBasicOption,
  type APIInteractionDataResolved,
  type APIRole,
  type APIUser,
  ApplicationCommandOptionType,
} from 'discord.js';

/** A subcommand's options, read as with discord.js's `interaction.options`. One that was left out is undefined. */
export interface Options {
  getInteger(name: string): number | undefined;
  getString(name: string): string | undefined;
  /** A string option with choices, typed as one of them. */
  getChoice<T extends string>(name: string, choices: readonly T[]): T | undefined;
  getUser(name: string): APIUser | undefined;
  getRole(name: string): APIRole | undefined;
}

export type GivenOption = Pick<APIApplicationCommandInteractionDataBasicOption, 'name' | 'value'>;

export function readOptions(given: readonly GivenOption[], resolved?: APIInteractionDataResolved): Options {
  const find = (name: string): unknown => given.find((option) => option.name === name)?.value;
  return {
    getInteger(name) {
      const value = find(name);
      return typeof value === 'number' ? value : undefined;
    },
    getString(name) {
      const value = find(name);
      return typeof value === 'string' ? value : undefined;
    },
    getChoice: (name, choices) => choices.find((choice) => choice === find(name)),
    getRole: (name) => resolved?.roles?.[String(find(name))],
    getUser: (name) => resolved?.users?.[String(find(name))],
  };
}

/**
 * The name of the first option that breaks its builder's limits. Discord checks these too, but against
 * the commands that are registered, which may be another release's.
 */
export function findBadOption(
  declared: readonly APIApplicationCommandBasicOption[],
  given: readonly GivenOption[],
): string | undefined {
  return declared.find((option) => {
    const value = given.find(({ name }) => name === option.name)?.value;
    return value === undefined ? option.required : !fits(option, value);
  })?.name;
}

function fits(option: APIApplicationCommandBasicOption, value: GivenOption['value']): boolean {
  if (option.type === ApplicationCommandOptionType.Integer) {
    const { min_value: min = -Infinity, max_value: max = Infinity } = option;
    return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
  }
  if (option.type !== ApplicationCommandOptionType.String) return true;
  if (typeof value !== 'string' || [...value].length > (option.max_length ?? Infinity)) return false;
  return !option.choices?.length || option.choices.some((choice) => choice.value === value);
}
