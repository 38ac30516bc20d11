import { type APIInteraction, InteractionType, type REST, RESTJSONErrorCodes } from 'discord.js';
import { SECOND } from '../../base/time.js';
import { StoreError } from '../../store/errors.js';
import { createResponder, hasCode } from '../delivery/responder.js';
import { parseButtonId } from '../views/buttons.js';
import { noticeView } from '../views/notice.js';
import { refusalView } from '../views/refusal.js';
import type { Command, Context, Handled, Services, Subcommand } from './command.js';
import { readInteraction } from './incoming.js';
import { createRateLimit } from './rate-limit.js';

/** Discord allows three seconds; the last is for the answer's journey. */
const PATIENCE = 2 * SECOND;

export type Outcome = 'ok' | 'refused' | 'limited' | 'fault' | 'unanswered';

export interface RouterOptions {
  readonly rest: REST;
  readonly services: Services;
  readonly commands: readonly Command[];
  readonly rateLimit: number;
  readonly shardCount: number;
  readonly onAnswered: (outcome: Outcome, milliseconds: number) => void;
}

interface Route {
  readonly answersWith: 'update' | 'new message' | 'suggestions';
  readonly handle: (context: Context) => Handled;
}

/** Gives the function that takes every interaction to its handler, and sees that it is answered. It never throws. */
export function createRouter(
  options: RouterOptions,
): (interaction: APIInteraction, shardId: number) => Promise<void> {
  const { rest, services, commands, shardCount } = options;
  const { referee, webhook, log } = services;
  const findRoute = routeFinder(commands);
  const isWithinLimit = createRateLimit(options.rateLimit, referee.now);
  const underWay = new Set<string>();

  async function serve(interaction: APIInteraction, shardId: number): Promise<void> {
    const incoming = readInteraction(interaction, { id: shardId, count: shardCount }, referee.now());
    if (!incoming) return;
    const { action, transit, commandPath } = incoming;
    const arrivedAt = performance.now();
    let answeredAt: number | undefined;
    const respond = createResponder(rest, webhook, action.id, action.pass, () => {
      answeredAt ??= performance.now();
    });
    const repairs: (() => Promise<void>)[] = [];
    const context: Context = {
      respond,
      localizer: services.localizerFor(action.locale),
      afterApology: (work) => void repairs.push(work),
      ...services,
      ...incoming,
    };
    const route = findRoute(interaction, commandPath);

    const timer = setTimeout(() => void playForTime(context, route), PATIENCE - transit);
    const outcome = await run(context, route, isWithinLimit(action.userId));
    clearTimeout(timer);
    options.onAnswered(
      answeredAt === undefined ? 'unanswered' : outcome,
      (answeredAt ?? performance.now()) - arrivedAt,
    );
    for (const repair of repairs) await repair();
  }

  return async (interaction, shardId) => {
    // A resumed connection may deliver an event twice.
    if (underWay.has(interaction.id)) return;
    underWay.add(interaction.id);
    await serve(interaction, shardId).catch((error) =>
      log.error({ err: error }, 'An interaction could not be read.'),
    );
    underWay.delete(interaction.id);
  };
}

function routeFinder(
  commands: readonly Command[],
): (interaction: APIInteraction, commandPath: string) => Route {
  const subcommands = new Map<string, Subcommand>(
    commands.flatMap((command) =>
      command.subcommands.map((sub) => [`${command.definition.name} ${sub.definition.name}`, sub] as const),
    ),
  );
  const buttons = new Map(
    [...subcommands.values()].flatMap(({ buttons = [] }) =>
      buttons.map((button) => [button.name, button] as const),
    ),
  );
  const unknown: Route = { answersWith: 'new message', handle: async () => ({ refused: 'unknown' }) };

  return (interaction, commandPath) => {
    if (interaction.type === InteractionType.MessageComponent) {
      const id = parseButtonId(interaction.data.custom_id);
      const button = id && buttons.get(id.name);
      return button
        ? { answersWith: button.answersWith, handle: (context) => button.press(context, id.args) }
        : unknown;
    }
    const subcommand = subcommands.get(commandPath);
    if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
      const handle = async (context: Context): Handled =>
        void (await context.respond.suggest((await subcommand?.suggest?.(context)) ?? []));
      return { answersWith: 'suggestions', handle };
    }
    return subcommand ? { answersWith: 'new message', handle: subcommand.run } : unknown;
  };
}

/** The one boundary that every fault meets. */
async function run(context: Context, route: Route, isWithinLimit: boolean): Promise<Outcome> {
  const { respond, localizer, log, commandPath } = context;
  try {
    const refusal = isWithinLimit ? await route.handle(context) : ({ refused: 'rateLimited' } as const);
    if (!refusal) return 'ok';
    await (route.answersWith === 'suggestions'
      ? respond.suggest([])
      : respond.replyPrivately(refusalView(localizer, refusal)));
    return isWithinLimit ? 'refused' : 'limited';
  } catch (error) {
    log.error({ err: error, command: commandPath || 'button' }, 'An interaction failed.');
    if (!hasCode(error, RESTJSONErrorCodes.UnknownInteraction)) {
      await apologise(context, route, error).catch((err) => log.debug({ err }, 'The apology failed too.'));
    }
    return 'fault';
  }
}

async function apologise(
  { respond, localizer }: Context,
  { answersWith }: Route,
  error: unknown,
): Promise<void> {
  if (answersWith === 'suggestions') return respond.suggest([]);
  const nothingChanged = error instanceof StoreError && !error.mayHaveCommitted;
  // A commit that landed holds this token as the way to edit the board, which a new message would take over.
  if (answersWith === 'update' && error instanceof StoreError && error.mayHaveCommitted)
    await respond.acknowledge();
  return respond.replyPrivately(
    noticeView(localizer.t(nothingChanged ? 'notices.failed' : 'notices.uncertain', localizer.commands)),
  );
}

/** A deferred new message could neither ping nor turn private, so only an update is deferred. */
async function playForTime({ respond, localizer, log }: Context, { answersWith }: Route): Promise<void> {
  if (respond.hasAnswered()) return;
  try {
    if (answersWith === 'update') await respond.acknowledge();
    else if (answersWith === 'suggestions') await respond.suggest([]);
    else await respond.replyPrivately(noticeView(localizer.t('notices.slow', localizer.commands)));
  } catch (error) {
    log.debug({ err: error }, 'A slow interaction could not be held open.');
  }
}
