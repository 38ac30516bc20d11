import type {
  APIApplicationCommandOptionChoice,
  APIInteraction,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
  SlashCommandSubcommandBuilder,
} from 'discord.js';
import type { Logger } from '../../base/logger.js';
import type { CrowdActions } from '../../referee/actions/crowd.js';
import type { Action } from '../../referee/game/referee.js';
import type { Refusal } from '../../referee/game/refusals.js';
import type { ViewTools } from '../delivery/boards.js';
import type { Delivery } from '../delivery/delivery.js';
import type { Responder } from '../delivery/responder.js';
import type { ButtonKind } from '../views/buttons.js';
import type { Localizer } from '../views/localizer.js';
import type { Options } from './options.js';

/** What every handler shares. */
export interface Services extends ViewTools, Pick<Delivery, 'loops' | 'receipts'> {
  readonly crowd: CrowdActions;
  readonly botId: string;
  readonly log: Logger;
  /** Counts a score, leaderboard or board that the user asks for. False means that it must be private. */
  readonly mayPostPublicly: (action: Action) => boolean;
}

/** One interaction, with the means to answer it. */
export interface Context extends Services {
  readonly action: Action;
  readonly options: Options;
  readonly respond: Responder;
  /** Speaks the user's own language. */
  readonly localizer: Localizer;
  /** Discord's own payload, for the rare detail that the rest leaves out. */
  readonly interaction: APIInteraction;
}

/** A handler either answers, or returns a refusal for the router to put into words. It throws on a fault. */
export type Handled = Promise<Refusal | undefined>;

export interface Command {
  readonly definition: RESTPostAPIChatInputApplicationCommandsJSONBody;
  readonly subcommands: readonly Subcommand[];
}

export interface Subcommand {
  readonly data: SlashCommandSubcommandBuilder;
  execute(context: Context): Handled;
  autocomplete?(context: Context): Promise<APIApplicationCommandOptionChoice[]>;
  /** The handlers of the buttons on this subcommand's messages. */
  readonly buttons?: readonly ButtonHandler[];
}

export interface Handler {
  /** When time runs short, an update can be deferred, but a new message cannot. */
  readonly answersWith: 'update' | 'new message' | 'autocomplete';
  handle(context: Context): Handled;
}

/** Gives the handler for a `custom_id`, or undefined if it is not of this kind of button. */
export type ButtonHandler = (customId: string) => Handler | undefined;

export function onButton<Args extends readonly (string | number)[]>(
  kind: ButtonKind<Args>,
  answersWith: 'update' | 'new message',
  press: (context: Context, args: Args) => Handled,
): ButtonHandler {
  return (customId) => {
    const args = kind.parse(customId);
    return args && { answersWith, handle: (context) => press(context, args) };
  };
}
