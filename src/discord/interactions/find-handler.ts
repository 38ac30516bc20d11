import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
} from 'discord.js';
import type { AnyInteraction } from '../gateway/client.js';
import type { ButtonHandler, Command, Handler } from './command.js';
import { findBadOption, type Options, readOptions } from './options.js';

const NO_OPTIONS = readOptions([]);

export interface FoundHandler extends Handler {
  /** For the log, such as `rps start`. */
  readonly name: string;
  readonly options: Options;
}

/** Whether `handlerFinder` finds a handler for the payload that discord.js made this interaction from. */
export function isOurInteraction(
  commands: readonly Command[],
  buttons: readonly ButtonHandler[],
  { type, customId = '', commandName = '', commandGuildId, options }: AnyInteraction,
): boolean {
  if (type === InteractionType.MessageComponent) return buttons.some((find) => find(customId));
  const called = options?.data[0];
  return (
    called?.type === ApplicationCommandOptionType.Subcommand &&
    isOurCommand(commands, commandName, called.name, commandGuildId)
  );
}

/** An unknown subcommand of our own global command was registered by another release of this bot. */
function isOurCommand(
  commands: readonly Command[],
  name: string,
  subcommand: string,
  onlyInGuild: string | null | undefined,
): boolean {
  const ours = commands.find(({ definition }) => definition.name === name);
  return (
    ours !== undefined && (!onlyInGuild || ours.subcommands.some(({ data }) => data.name === subcommand))
  );
}

/** Gives a function that finds an interaction's handler. There is none for another program's commands and buttons. */
export function handlerFinder(
  commands: readonly Command[],
  buttons: readonly ButtonHandler[],
): (interaction: APIInteraction) => FoundHandler | undefined {
  const subcommands = new Map(
    commands.flatMap(({ definition, subcommands }) =>
      subcommands.map((subcommand) => {
        const { name, options: declared = [] } = subcommand.data.toJSON();
        return [`${definition.name} ${name}`, { subcommand, declared }] as const;
      }),
    ),
  );

  return (interaction) => {
    if (interaction.type === InteractionType.MessageComponent) {
      for (const find of buttons) {
        const handler = find(interaction.data.custom_id);
        if (handler) return { name: 'button', options: NO_OPTIONS, ...handler };
      }
      return undefined;
    }
    if (interaction.type === InteractionType.Ping || interaction.type === InteractionType.ModalSubmit)
      return undefined;
    const { data } = interaction;
    if (data.type !== ApplicationCommandType.ChatInput) return undefined;
    const called = data.options?.[0];
    if (called?.type !== ApplicationCommandOptionType.Subcommand) return undefined;

    const name = `${data.name} ${called.name}` as const;
    const given = called.options ?? [];
    const { subcommand, declared = [] } = subcommands.get(name) ?? {};
    if (!isOurCommand(commands, data.name, called.name, data.guild_id)) return undefined;

    const isAutocomplete = interaction.type === InteractionType.ApplicationCommandAutocomplete;
    return {
      name,
      options: readOptions(given, data.resolved),
      answersWith: isAutocomplete ? 'autocomplete' : 'new message',
      async handle(context) {
        if (!subcommand) return { refused: 'unknown' };
        if (isAutocomplete)
          return context.respond.autocomplete((await subcommand.autocomplete?.(context)) ?? []);
        const option = findBadOption(declared, given);
        return option === undefined ? subcommand.execute(context) : { refused: 'badOption', option };
      },
    };
  };
}
