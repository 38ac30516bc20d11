import { CommandType } from './constants.js';
import { type Definition, parseDefinitions } from './definitions.js';
import { ApiError, demand } from './errors.js';
import type { State } from './state.js';

const typeOf = (command: Definition): number => command.type ?? CommandType.slash;

/** The bulk overwrite. A command that keeps its name keeps its id. */
export function registerCommands(state: State, body: unknown): void {
  const definitions = parseDefinitions(body);
  const isEntryPoint = (command: Definition) => command.type === CommandType.entryPoint;
  if (state.commands.some(isEntryPoint) && !definitions.some(isEntryPoint)) {
    throw new ApiError('entryPointRemoved');
  }
  const enabled = state.application.integrationTypes;
  state.commands = definitions.map((definition) => {
    const { name, integration_types } = definition;
    demand(
      (integration_types ?? []).every((type) => enabled.includes(type)),
      `${name} has an integration type that the application has not enabled`,
    );
    const before = state.commands.find((one) => one.name === name && typeOf(one) === typeOf(definition));
    return {
      ...definition,
      id: before?.id ?? state.nextId(),
      application_id: state.bot.id,
      version: state.nextId(),
    };
  });
  state.events.emit('commands');
}

/** The commands as Discord hands them back, which is not quite as they were sent. */
export function listCommands(state: State, withLocalizations: boolean): object[] {
  return state.commands.map((command) => ({
    type: CommandType.slash,
    default_member_permissions: null,
    dm_permission: true,
    contexts: null,
    integration_types: state.application.integrationTypes,
    nsfw: false,
    ...normalize(command, withLocalizations),
  }));
}

/** Discord leaves out what is false or empty, and gives a missing translation as null. */
function normalize(part: object, withLocalizations: boolean): object {
  const fields = Object.entries(part).flatMap(([key, value]: [string, unknown]) => {
    if (value == null || value === false || (key.endsWith('_localizations') && !withLocalizations)) return [];
    if (!Array.isArray(value) || (key !== 'options' && key !== 'choices')) return [[key, value]];
    return value.length === 0 ? [] : [[key, value.map((child) => normalize(child, withLocalizations))]];
  });
  const untranslated = {
    name_localizations: null,
    ...('description' in part && { description_localizations: null }),
  };
  return { ...(withLocalizations && untranslated), ...Object.fromEntries(fields) };
}
