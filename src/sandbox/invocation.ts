import { CommandType, Install, OptionType, Permission } from './constants.js';
import type { Command, Option } from './definitions.js';
import { ClientError } from './errors.js';
import { memberJson, roleJson, userJson } from './payloads.js';
import { contextOf, isRole, isUser, memberPermissions, type Place, type Role, type User } from './people.js';
import type { State } from './state.js';

export type OptionValue = string | number | User | Role;
export type OptionValues = Readonly<Record<string, OptionValue | undefined>>;

/** Something that can be run: a command without subcommands, or one subcommand. */
export interface OfferedCommand {
  /** As in `rps start`. */
  readonly name: string;
  readonly command: Command;
  readonly subcommand?: Option;
  readonly options: readonly Option[];
}

/** What Discord's client offers this user here. Groups of subcommands are not simulated. */
export function offeredCommands(state: State, user: User, place: Place): OfferedCommand[] {
  return state.commands.filter((command) => isOffered(state, command, user, place)).flatMap(runnableIn);
}

function runnableIn(command: Command): OfferedCommand[] {
  const options = command.options ?? [];
  if (options[0]?.type !== OptionType.subcommand) return [{ name: command.name, command, options }];
  return options.map((subcommand) => ({
    name: `${command.name} ${subcommand.name}`,
    command,
    subcommand,
    options: subcommand.options ?? [],
  }));
}

function isOffered(state: State, command: Command, user: User, place: Place): boolean {
  const installs: readonly number[] = command.integration_types ?? state.application.integrationTypes;
  return (
    (command.type ?? CommandType.slash) === CommandType.slash &&
    installs.includes(place.userInstalled ? Install.user : Install.server) &&
    (command.contexts?.some((context) => context === contextOf(place)) ?? true) &&
    isPermitted(command, user, place)
  );
}

function isPermitted({ default_member_permissions: needed }: Command, user: User, place: Place): boolean {
  if (needed == null || place.guildId === undefined) return true;
  const held = memberPermissions(user, place);
  return (held & Permission.administrator) !== 0n || (needed !== '0' && (BigInt(needed) & ~held) === 0n);
}

/** The `data` of a command interaction. With `focused`, it is an autocomplete's, and options may be missing. */
export function invocationData(
  offered: OfferedCommand,
  place: Place,
  values: OptionValues,
  focused?: string,
): object {
  const { name, command, subcommand, options } = offered;
  const unknown = Object.keys(values).find((key) => !options.some((option) => option.name === key));
  if (unknown !== undefined) throw new ClientError(`/${name} has no option called ${unknown}.`);
  if (focused !== undefined && !options.some((option) => option.name === focused && option.autocomplete)) {
    throw new ClientError(`/${name} has no autocomplete for ${focused}.`);
  }
  const given = options.flatMap((option): object[] => {
    const value = values[option.name];
    const head = { name: option.name, type: option.type };
    if (option.name === focused) return [{ ...head, value: String(value ?? ''), focused: true }];
    if (value === undefined) {
      if (option.required && focused === undefined) throw new ClientError(`/${name} needs ${option.name}.`);
      return [];
    }
    const expected = unmetRequirement(option, value);
    if (expected !== undefined) throw new ClientError(`${option.name} must be ${expected}.`);
    return [{ ...head, value: typeof value === 'object' ? value.id : value }];
  });
  const mentioned = Object.values(values).filter((value) => typeof value === 'object');
  return {
    id: command.id,
    name: command.name,
    type: CommandType.slash,
    options: subcommand ? [{ name: subcommand.name, type: subcommand.type, options: given }] : given,
    ...(mentioned.length > 0 && { resolved: resolvedJson(mentioned, place) }),
  };
}

/** What the value should have been, if the client would not send it. */
function unmetRequirement(option: Option, value: OptionValue): string | undefined {
  if (option.choices?.length) {
    if (option.choices.some((choice) => choice.value === value)) return undefined;
    return `one of ${option.choices.map((choice) => choice.value).join(', ')}`;
  }
  switch (option.type) {
    case OptionType.user:
      return typeof value === 'object' && isUser(value) ? undefined : 'someone here, as in @name';
    case OptionType.role:
      return typeof value === 'object' && isRole(value) ? undefined : 'a role, as in @name';
    case OptionType.string: {
      if (typeof value !== 'string') return 'text';
      const bound = brokenBound(value.length, option.min_length ?? 1, option.max_length ?? 6000);
      return bound && `${bound} characters long`;
    }
    case OptionType.integer:
      if (typeof value !== 'number' || !Number.isSafeInteger(value)) return 'a whole number';
      return brokenBound(value, option.min_value ?? -Infinity, option.max_value ?? Infinity);
    default:
      return 'left out, since its type is not simulated';
  }
}

function brokenBound(value: number, min: number, max: number): string | undefined {
  if (value < min) return `at least ${min}`;
  return value > max ? `at most ${max}` : undefined;
}

function resolvedJson(mentioned: readonly (User | Role)[], place: Place): object {
  const byId = <T extends User | Role>(all: T[], toJson: (one: T) => object) =>
    all.length > 0 ? Object.fromEntries(all.map((one) => [one.id, toJson(one)])) : undefined;
  const users = mentioned.filter(isUser);
  const members = users.filter(({ member }) => member && place.guildId !== undefined);
  return {
    users: byId(users, userJson),
    members: byId(members, (user) => memberJson(user, place)),
    roles: byId(mentioned.filter(isRole), roleJson),
  };
}
