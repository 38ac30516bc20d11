import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
} from 'discord.js';
import type { Command, Handler } from './command.js';
import { findBadOption, type Options, readOptions } from './options.js';

const NO_OPTIONS = readOptions([]);

export interface FoundHandler extends Handler {
  /** For the log, such as `rps start`. */
  readonly name: string;
  readonly options: Options;
}

/** Gives a function that finds an interaction's handler. There is none for another program's commands and buttons. */
export function handlerFinder(
  commands: readonly Command[],
): (interaction: APIInteraction) => FoundHandler | undefined {
  const buttons = commands.flatMap(({ buttons }) => buttons);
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
    // An unknown subcommand of our own global command was registered by another release of this bot.
    const isOurs =
      subcommand || (!data.guild_id && commands.some(({ definition }) => definition.name === data.name));
    if (!isOurs) return undefined;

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
