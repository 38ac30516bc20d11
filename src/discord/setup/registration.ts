import { setTimeout as sleep } from 'node:timers/promises';
import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody as Definition,
  type REST,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { Logger } from '../../base/logger.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { en } from '../../text/languages/en.js';
import { type Application, fetchApplication } from './application.js';
import { isSameDefinition } from './same-definition.js';

export interface Registration {
  readonly application: Application;
  /** Command ids by name, for clickable mentions. */
  readonly ids: ReadonlyMap<string, string>;
  readonly changed: boolean;
  /** What the operator of a standalone bot should know about the application, a sentence each. */
  readonly warnings: readonly string[];
}

const LONGEST_RETRY_WAIT = 10 * MINUTE;
const { GuildInstall, UserInstall } = ApplicationIntegrationType;

const registeredSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  type: z.number(),
  options: z.looseObject({ name: z.string() }).array().nullish(),
});
type Registered = z.infer<typeof registeredSchema>;

/**
 * Writes each command by itself, because a bulk overwrite would delete those of any other program with this
 * token. A command that Discord already has is not written, because registration has a daily limit.
 */
export async function registerCommands(
  rest: REST,
  definitions: readonly Definition[],
  log?: Pick<Logger, 'warn'>,
  onListed?: (hasRunBefore: boolean) => void,
): Promise<Registration> {
  const application = await fetchApplication(rest);
  const { ours, outdated, others } = await compareCommands(rest, application, definitions);
  onListed?.(ours.some(wasTheGames));
  const ids = new Map(ours.map(({ name, id }) => [name, id]));
  for (const body of outdated) {
    const written = await rest.post(Routes.applicationCommands(application.id), { body });
    ids.set(body.name, registeredSchema.parse(written).id);
    // This is logged at once, because a later try would no longer find the command that was replaced.
    const replaced = ours.find(({ name }) => name === body.name);
    if (replaced && !wasTheGames(replaced)) {
      log?.warn(
        `The application had a different /${body.name}, which the game has replaced with its own. If that one was yours, register it again, and give the game another name with the \`command\` option of createRps.`,
      );
    }
  }
  const warnings = [endpointProblem(application), installProblem(application), othersNotice(others)];
  return {
    application,
    ids,
    changed: outdated.length > 0,
    warnings: warnings.filter((text) => text !== undefined),
  };
}

/** For a mounted game: logs each failure and tries again. It resolves to no ids if `signal` aborts first. */
export async function registerInBackground(
  rest: REST,
  definitions: readonly Definition[],
  log: Logger,
  signal: AbortSignal,
): Promise<Registration['ids']> {
  for (let wait = SECOND; !signal.aborted; wait = Math.min(2 * wait, LONGEST_RETRY_WAIT)) {
    try {
      const { application, ids, changed } = await registerCommands(rest, definitions, log);
      if (changed) log.info('Registered the commands.');
      const problem = endpointProblem(application);
      if (problem) log.warn(problem);
      return ids;
    } catch (error) {
      if (signal.aborted) break;
      log.warn({ err: error }, `The commands could not be registered. Trying again in ${wait / SECOND} s.`);
      await sleep(wait, undefined, { signal }).catch(() => {});
    }
  }
  return new Map();
}

/** A slash command that has the name of one of `definitions` is ours. All others belong to someone else. */
export async function compareCommands(
  rest: REST,
  application: Application,
  definitions: readonly Definition[],
): Promise<{ ours: Registered[]; others: Registered[]; outdated: Definition[] }> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  const listed = await rest.get(Routes.applicationCommands(application.id), { query });
  const registered = registeredSchema.array().parse(listed);
  const ours = registered.filter(
    ({ type, name }) =>
      type === ApplicationCommandType.ChatInput && definitions.some((one) => one.name === name),
  );
  const isRegistered = (definition: Definition): boolean =>
    ours.some((command) => isSameDefinition(command, definition));
  return {
    ours,
    others: registered.filter((command) => !ours.includes(command)),
    outdated: fitTo(application, definitions).filter((definition) => !isRegistered(definition)),
  };
}

/** Without `integration_types`, Discord uses those that the application has, so it cannot refuse the host's list. */
export function forBulkRegistration(definition: Definition): Definition {
  const copy = structuredClone(definition);
  if (copy.integration_types?.includes(UserInstall)) delete copy.integration_types;
  return copy;
}

export function othersNotice(others: readonly Registered[]): string | undefined {
  if (others.length === 0) return undefined;
  const names = others.map(({ name }) => name).join(', ');
  return `The application has other commands (${names}), which this bot leaves alone and does not answer.`;
}

export function installProblem({ integration_types_config: installs }: Application): string | undefined {
  if (!(GuildInstall in installs)) {
    return 'Nobody can add the bot to a server: tick Guild Install under Installation in the Developer Portal, then restart the bot.';
  }
  if (!(UserInstall in installs)) {
    return 'Nobody can add the bot to their own account: tick User Install under Installation in the Developer Portal, then restart the bot.';
  }
  return undefined;
}

export function endpointProblem(application: Application): string | undefined {
  if (!application.interactions_endpoint_url) return undefined;
  return 'An Interactions Endpoint URL takes every command away from the bot: clear it under General Information in the Developer Portal.';
}

/** A release only ever adds subcommands, so a command that has none, or one that the catalogue lacks, was not the game's. */
function wasTheGames(registered: Registered): boolean {
  const subcommands = registered.options ?? [];
  return subcommands.length > 0 && subcommands.every(({ name }) => Object.hasOwn(en.commands, name));
}

/** Discord refuses a command that names an install context which the application has not enabled. */
function fitTo(
  { integration_types_config: installs }: Application,
  definitions: readonly Definition[],
): Definition[] {
  return definitions.flatMap((definition) => {
    const types = (definition.integration_types ?? [GuildInstall, UserInstall]).filter(
      (type) => type in installs,
    );
    return types.length > 0 ? [{ ...definition, integration_types: types }] : [];
  });
}
