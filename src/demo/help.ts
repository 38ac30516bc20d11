// What the message box offers while a command is being typed.
import { OptionType } from '../sandbox/constants.js';
import type { Choice, Option } from '../sandbox/definitions.js';
import type { OfferedCommand } from '../sandbox/invocation.js';
import type { User } from '../sandbox/people.js';
import type { Help, Suggestion } from './protocol.js';
import { type Line, type Mentionable, mentionablesFor, readLine, type Word } from './typing.js';

export interface TypingContext {
  readonly user: User;
  readonly offered: readonly OfferedCommand[];
  readonly mentionables: readonly Mentionable[];
  /** Asks the bot for its suggestions. */
  autocomplete(command: string, option: string, typed: string): Promise<readonly Choice[]>;
}

const includes = (text: string, part: string): boolean => text.toLowerCase().includes(part.toLowerCase());

export async function helpFor(text: string, context: TypingContext): Promise<Help> {
  const line = readLine(text, context.offered, context.mentionables);
  if (line) return helpWithOptions(text, line, context);
  const parts = text.trim().slice(1).split(/\s+/);
  const suggestions = context.offered
    .filter(({ name }) => parts.every((part) => includes(name, part)))
    .map(({ name, command, subcommand }) => ({
      label: `/${name}`,
      description: describe(subcommand ?? command, context.user),
      text: `/${name} `,
    }));
  return { suggestions, unfinished: true };
}

async function helpWithOptions(text: string, { target, words }: Line, context: TypingContext): Promise<Help> {
  const typing = words.find(({ end }) => end === text.length);
  const open = target.options.filter(
    (option) => !words.some((word) => word !== typing && word.option === option),
  );
  const word: Pick<Word, 'option' | 'named' | 'value'> = typing ?? {
    option: open[0],
    named: false,
    value: '',
  };
  const before = `${text.slice(0, typing?.start).trimEnd()} `;
  const { option, named, value } = word;

  const suggestions: Suggestion[] = [];
  // An optional option's values are listed only once it is being typed, or they would hide the other options.
  if (option && (typing || option.required)) {
    for (const choice of await valuesFor(target, option, value, context)) {
      const written = quoteIfNeeded(String(choice.value));
      suggestions.push({
        label: labelOf(choice, context.user),
        description: '',
        text: `${before}${named ? `${option.name}:` : ''}${written} `,
      });
    }
  }
  if (!named && !option?.required) {
    for (const other of open.filter(({ name }) => name.startsWith(value.toLowerCase()))) {
      const label = `${other.name}:`;
      suggestions.push({ label, description: describe(other, context.user), text: before + label });
    }
  }
  const names = target.options.map(({ name, required }) => (required ? name : `[${name}]`));
  const asking = option && (named || option.required) ? option : undefined;
  return {
    usage: [`/${target.name}`, ...names].join(' '),
    hint: asking
      ? `${asking.name}: ${describe(asking, context.user)}`
      : describe(target.subcommand ?? target.command, context.user),
    suggestions,
    unfinished: asking !== undefined && isUnfinished(asking, value, suggestions),
  };
}

/** A value of several words needs quotes, unless it is someone's name. */
function quoteIfNeeded(value: string): string {
  return /^[^@].*\s/.test(value) ? `"${value}"` : value;
}

/** Free text can always be sent as it is; a choice or a person has to be whole. */
function isUnfinished(option: Option, value: string, suggestions: readonly Suggestion[]): boolean {
  if (value === '') return true;
  const whole = suggestions.some(({ text }) => text.toLowerCase().endsWith(`${value.toLowerCase()} `));
  return !option.autocomplete && suggestions.length > 0 && !whole;
}

async function valuesFor(
  { name }: OfferedCommand,
  option: Option,
  typed: string,
  context: TypingContext,
): Promise<readonly Choice[]> {
  if (option.autocomplete) return context.autocomplete(name, option.name, typed);
  let choices = option.choices ?? [];
  if (option.type === OptionType.user || option.type === OptionType.role) {
    const selfLast = mentionablesFor(option, context.mentionables).sort(
      (a, b) => Number(a === context.user) - Number(b === context.user),
    );
    choices = selfLast.map(({ name }) => ({ name: `@${name}`, value: `@${name}` }));
  }
  return choices.filter((choice) => includes(`${choice.value} ${labelOf(choice, context.user)}`, typed));
}

function labelOf(choice: Choice, { locale }: User): string {
  return choice.name_localizations?.[locale] ?? choice.name;
}

function describe(part: Pick<Option, 'description' | 'description_localizations'>, { locale }: User): string {
  return part.description_localizations?.[locale] ?? part.description;
}
