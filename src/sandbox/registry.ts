// The application's global commands.
import { CommandType } from './constants.js';
import { type Command, type Definition, parseDefinition, parseDefinitions } from './definitions.js';
import { requireValid } from './errors.js';
import type { ApiRequest, State } from './state.js';

/** Discord tells commands apart by their name and type. */
function findCommand(state: State, { name, type = CommandType.slash }: Definition): Command | undefined {
  return state.commands.find((one) => one.name === name && (one.type ?? CommandType.slash) === type);
}

export function listCommands(state: State, { query }: ApiRequest): object {
  return state.commands.map((command) => commandJson(state, command, query.with_localizations === 'true'));
}

/** The bulk overwrite, which deletes every command that it does not list. */
export function overwriteCommands(state: State, { body }: Pick<ApiRequest, 'body'>): object {
  state.commands = parseDefinitions(body).map((definition) => toCommand(state, definition));
  return state.commands.map((command) => commandJson(state, command));
}

/** Creates one command, or overwrites the one of the same name and type. The others stay. */
export function createCommand(state: State, { body }: ApiRequest): object {
  const command = toCommand(state, parseDefinition(body));
  state.commands = findCommand(state, command)
    ? state.commands.map((one) => (one.id === command.id ? command : one))
    : [...state.commands, command];
  return commandJson(state, command);
}

/** A command that is overwritten keeps its id. */
function toCommand(state: State, definition: Definition): Command {
  requireValid(
    (definition.integration_types ?? []).every((type) => state.application.integrationTypes.includes(type)),
    `${definition.name} has an integration type that the application has not enabled`,
  );
  return {
    ...definition,
    id: findCommand(state, definition)?.id ?? state.nextId(),
    application_id: state.bot.id,
    version: state.nextId(),
  };
}

/** A command as Discord hands it back, which is not quite as it was sent. */
function commandJson(state: State, command: Command, withLocalizations = true): object {
  return {
    type: CommandType.slash,
    default_member_permissions: null,
    dm_permission: true,
    contexts: null,
    integration_types: state.application.integrationTypes,
    nsfw: false,
    ...normalize(command, withLocalizations),
  };
}

/** Discord leaves out whatever is false or empty, in a command and in each of its options and choices. */
function normalize(part: object, withLocalizations: boolean): object {
  const sent: Record<string, unknown> = { ...part };
  const kept: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(sent)) {
    if (value == null || value === false || key.endsWith('_localizations')) continue;
    if (!Array.isArray(value) || (key !== 'options' && key !== 'choices')) kept[key] = value;
    else if (value.length > 0) kept[key] = value.map((child) => normalize(child, withLocalizations));
  }
  for (const key of ['name', 'description'].filter((key) => withLocalizations && key in sent)) {
    // A translation that equals the default is dropped, and null stands for having none.
    const own = Object.entries(sent[`${key}_localizations`] ?? {}).filter(([, text]) => text !== sent[key]);
    kept[`${key}_localizations`] = own.length > 0 ? Object.fromEntries(own) : null;
  }
  return kept;
}
