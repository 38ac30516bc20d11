// Reads a typed line such as `/poll open 3 owner:@Ben`.
import { OptionType } from '../sandbox/constants.js';
import type { Choice, Option } from '../sandbox/definitions.js';
import { ClientError } from '../sandbox/errors.js';
import type { OfferedCommand, OptionValue, OptionValues } from '../sandbox/invocation.js';
import { isRole, type Role, type User } from '../sandbox/people.js';

export type Mentionable = User | Role;

export interface Word {
  /** The option that it fills, unless there is none left for it. */
  readonly option: Option | undefined;
  /** Written as `name:value`. */
  readonly named: boolean;
  readonly quoted: boolean;
  readonly value: string;
  readonly start: number;
  readonly end: number;
}

export interface Line {
  readonly target: OfferedCommand;
  readonly words: readonly Word[];
}

/** A pattern for any one of these names, taken literally, the longest first. */
const anyOf = (names: readonly string[]): string =>
  names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .join('|') || '(?!)';

export const sameText = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Finds the command that a line begins with, and gives each later word to an option. */
export function readLine(
  text: string,
  offered: readonly OfferedCommand[],
  mentionables: readonly Mentionable[],
): Line | undefined {
  for (const target of offered) {
    const head = new RegExp(`^\\s*/${target.name.replaceAll(' ', '\\s+')}(?!\\S)`, 'i').exec(text);
    if (!head) continue;
    const words = splitWords(text, head[0].length, target, mentionables);
    return { target, words: assignOptions(text, words, target.options) };
  }
  return undefined;
}

/** A value is one word, unless it is in quotes or is someone's name. */
function splitWords(
  text: string,
  from: number,
  { options }: OfferedCommand,
  mentionables: readonly Mentionable[],
): Word[] {
  const optionName = anyOf(options.map(({ name }) => name));
  const mention = `@(?:${anyOf(mentionables.map(({ name }) => name))})(?!\\S)`;
  const word = `(?=\\S)(?:(${optionName}):\\s*)?(?:["“]([^"”]*)["”]|(${mention}|\\S*))`;
  return Array.from(text.slice(from).matchAll(new RegExp(word, 'gi')), (match) => {
    const [whole, name = '', quoted, bare] = match;
    const option = options.find((one) => sameText(one.name, name));
    const start = from + match.index;
    return {
      option,
      named: option !== undefined,
      quoted: quoted !== undefined,
      value: quoted ?? bare ?? '',
      start,
      end: start + whole.length,
    };
  });
}

/**
 * Bare words fill the options in order, except that a word which is a later option's choice goes there.
 * Free text that is not in quotes runs on to the next `name:`, or to the end of the line.
 */
function assignOptions(text: string, words: readonly Word[], options: readonly Option[]): Word[] {
  let open = options.filter((option) => !words.some((word) => word.option === option));
  const assigned: Word[] = [];
  for (const word of words) {
    const last = assigned.at(-1);
    if (word.named) assigned.push(word);
    else if (last?.option && isFreeText(last.option) && !last.quoted) {
      assigned.splice(-1, 1, { ...last, value: last.value + text.slice(last.end, word.end), end: word.end });
    } else {
      const [next] = open;
      const option = next?.required ? next : (open.find((one) => findChoice(one, word.value)) ?? next);
      open = open.filter((one) => one !== option);
      assigned.push({ ...word, option });
    }
  }
  return assigned;
}

function findChoice({ choices }: Option, text: string): Choice | undefined {
  return choices?.find(({ name, name_localizations, value }) =>
    [String(value), name, ...Object.values(name_localizations ?? {})].some((one = '') => sameText(one, text)),
  );
}

/** The options as the sandbox takes them. A value of the wrong kind stays text, for the sandbox to refuse. */
export function valuesOf({ target, words }: Line, mentionables: readonly Mentionable[]): OptionValues {
  const texts = new Map<Option, string>();
  for (const { option, value } of words) {
    if (!option) throw new ClientError(`/${target.name} has no option left for “${value}”.`);
    if (texts.has(option)) throw new ClientError(`${option.name} is given twice.`);
    texts.set(option, value);
  }
  const filled = [...texts].filter(([, text]) => text !== '');
  return Object.fromEntries(
    filled.map(([option, text]) => [option.name, parseValue(option, text, mentionables)]),
  );
}

export function mentionablesFor({ type }: Option, all: readonly Mentionable[]): Mentionable[] {
  return all.filter((one) => type === (isRole(one) ? OptionType.role : OptionType.user));
}

function isFreeText({ type, choices }: Option): boolean {
  return type === OptionType.string && !choices?.length;
}

function parseValue(option: Option, text: string, mentionables: readonly Mentionable[]): OptionValue {
  const choice = findChoice(option, text);
  if (choice) return choice.value;
  switch (option.type) {
    case OptionType.user:
    case OptionType.role:
      return (
        mentionablesFor(option, mentionables).find(
          ({ name }) => sameText(`@${name}`, text) || sameText(name, text),
        ) ?? text
      );
    case OptionType.integer:
      return /^-?\d+$/.test(text) ? Number(text) : text;
    default:
      return text;
  }
}
