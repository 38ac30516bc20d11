import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition,
  type REST,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { Application } from './application.js';

export interface Registration {
  /** Command ids by name, for clickable mentions. */
  readonly ids: ReadonlyMap<string, string>;
  readonly changed: boolean;
  /** Settings in the Developer Portal that hold the bot back, a sentence each, for the caller to log. */
  readonly warnings: readonly string[];
}

const registeredSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.number() }));
type Registered = z.infer<typeof registeredSchema>[number];

/** What a definition can say. The rest of Discord's copy (ids, version, dm_permission) is its own. */
const FIELDS = `type name name_localizations description description_localizations options contexts
  integration_types default_member_permissions nsfw required autocomplete choices value channel_types
  min_value max_value min_length max_length`.split(/\s+/);
const UNORDERED = ['contexts', 'integration_types', 'channel_types'];

/** Writes only when the commands differ from Discord's, since registration is rate-limited by the day. */
export async function registerCommands(
  rest: REST,
  application: Application,
  definitions: readonly Definition[],
): Promise<Registration> {
  let registered = await fetchCommands(rest, application.id);
  const changed = !areCurrent(registered, definitions, application);
  if (changed) {
    // The PUT replaces commands of every type, and Discord refuses to drop an Activity's Entry Point.
    const body = [...fitTo(application, definitions), ...registered.filter(isEntryPoint)];
    registered = registeredSchema.parse(await rest.put(Routes.applicationCommands(application.id), { body }));
  }
  const ours = registered.filter((command) => !isEntryPoint(command));
  return {
    ids: new Map(ours.map(({ name, id }) => [name, id])),
    changed,
    warnings: [endpointProblem(application), installProblem(application)].filter(
      (text) => text !== undefined,
    ),
  };
}

export async function fetchCommands(rest: REST, applicationId: string): Promise<Registered[]> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  return registeredSchema.parse(await rest.get(Routes.applicationCommands(applicationId), { query }));
}

/** Whether registering `definitions` would change nothing. */
export function areCurrent(
  registered: readonly Registered[],
  definitions: readonly Definition[],
  application: Application,
): boolean {
  const ours = registered.filter((command) => !isEntryPoint(command));
  return isDeepStrictEqual(comparable(ours), comparable(fitTo(application, definitions)));
}

export function installProblem({ installs }: Application): string | undefined {
  if (!installs.includes(ApplicationIntegrationType.GuildInstall)) {
    return 'Nobody can add the bot to a server: tick Guild Install under Installation in the Developer Portal, then restart the bot.';
  }
  if (!installs.includes(ApplicationIntegrationType.UserInstall)) {
    return 'Nobody can add the bot to their own account: tick User Install under Installation in the Developer Portal, then restart the bot.';
  }
  return undefined;
}

export function endpointProblem({ interactionsEndpoint }: Application): string | undefined {
  return (
    interactionsEndpoint &&
    'An Interactions Endpoint URL takes every command away from the bot: clear it under General Information in the Developer Portal.'
  );
}

/** Discord refuses a command that names an install context which the application has not enabled. */
function fitTo({ installs }: Application, definitions: readonly Definition[]): Definition[] {
  return definitions.flatMap((definition) => {
    const types = (definition.integration_types ?? installs).filter((type) => installs.includes(type));
    return types.length > 0 ? [{ ...definition, integration_types: types }] : [];
  });
}

function isEntryPoint(command: Registered): boolean {
  return command.type === ApplicationCommandType.PrimaryEntryPoint;
}

function comparable(commands: readonly (Registered | Definition)[]): Set<unknown> {
  return new Set(
    commands.map((command) =>
      essence({ ...command, type: command.type ?? ApplicationCommandType.ChatInput }),
    ),
  );
}

/** A command, option or choice without the defaults that Discord fills in or leaves out as it likes. */
function essence(node: unknown): unknown {
  if (typeof node !== 'object' || node === null) return node;
  const fields = Object.entries(node).filter(([key, value]) => FIELDS.includes(key) && !isDefault(value));
  return new Map(
    fields.map(([key, value]) => {
      if (!Array.isArray(value)) return [key, value];
      return [key, UNORDERED.includes(key) ? new Set(value) : value.map(essence)];
    }),
  );
}

function isDefault(value: unknown): boolean {
  if (value === undefined || value === null || value === false) return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}
