import type {
  APIApplicationCommandOptionChoice,
  APIApplicationCommandSubcommandOption,
  RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import type { Logger } from 'pino';
import type { z } from 'zod';
import type { Referee } from '../../referee/game/referee.js';
import type { Refusal } from '../../referee/game/refusals.js';
import type { BoardUpdater } from '../delivery/board-updater.js';
import type { Responder } from '../delivery/responder.js';
import type { Webhook } from '../delivery/webhook.js';
import type { ButtonKind } from '../views/buttons.js';
import type { Localizer } from '../views/localizer.js';
import type { Incoming } from './incoming.js';

/** What every handler shares. */
export interface Services {
  readonly botId: string;
  readonly referee: Referee;
  readonly boards: BoardUpdater;
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly localizerFor: (locale: string) => Localizer;
}

/** One interaction, with the means to answer it. */
export interface Context extends Services, Incoming {
  readonly respond: Responder;
  /** Speaks the user's own language. */
  readonly localizer: Localizer;
  /** Leaves work for after a fault has been answered, which cannot wait. The work must not throw. */
  readonly afterApology: (work: () => Promise<void>) => void;
}

/** A handler either answers, or returns a refusal for the router to word. A fault it simply throws. */
export type Handled = Promise<Refusal | undefined>;

export interface Subcommand {
  readonly definition: APIApplicationCommandSubcommandOption;
  run(context: Context): Handled;
  suggest?(context: Context): Promise<APIApplicationCommandOptionChoice[]>;
  readonly buttons?: readonly ButtonHandler[];
}

export interface Command {
  readonly definition: RESTPostAPIChatInputApplicationCommandsJSONBody;
  readonly subcommands: readonly Subcommand[];
}

export interface ButtonHandler {
  readonly name: string;
  /** Only an update can be deferred, when time runs short. */
  readonly answersWith: 'update' | 'new message';
  press(context: Context, args: readonly string[]): Handled;
}

export function withOptions<Options>(
  schema: z.ZodType<Options>,
  run: (context: Context, options: Options) => Handled,
): Subcommand['run'] {
  return async (context) => {
    const parsed = schema.safeParse(context.options);
    if (parsed.success) return run(context, parsed.data);
    return { refused: 'badOption', option: String(parsed.error.issues[0]?.path[0]) };
  };
}

/** Refuses in direct messages, and otherwise gives the handler the server's id. */
export function inServer<Args extends unknown[]>(
  handle: (context: Context & { readonly guildId: string }, ...args: Args) => Handled,
): (context: Context, ...args: Args) => Handled {
  return async (context, ...args) => {
    const { guildId } = context.action.place;
    return guildId === null ? { refused: 'serverOnly' } : handle({ ...context, guildId }, ...args);
  };
}

export function onButton<Args extends readonly (string | number)[]>(
  kind: ButtonKind<Args>,
  answersWith: ButtonHandler['answersWith'],
  press: (context: Context, args: Args) => Handled,
): ButtonHandler {
  return {
    name: kind.name,
    answersWith,
    async press(context, args) {
      const parsed = kind.args.safeParse(args);
      return parsed.success ? press(context, parsed.data) : { refused: 'unknown' };
    },
  };
}
