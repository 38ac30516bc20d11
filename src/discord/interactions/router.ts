import { type APIInteraction, type REST, RESTJSONErrorCodes } from 'discord.js';
import { createRateLimit } from '../../base/rate-limit.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { createNameRefresher } from '../../referee/records/names.js';
import { StoreError } from '../../store/errors.js';
import { BLOCKED_BY_AUTOMOD, createResponder, type Deferral, hasCode } from '../delivery/responder.js';
import type { Webhook } from '../delivery/webhook.js';
import { LimitError } from '../gateway/limits.js';
import { noticeView } from '../views/notice.js';
import { refusalView } from '../views/refusal.js';
import type { ButtonHandler, Command, Context, Handler, Services } from './command.js';
import { type FoundHandler, handlerFinder } from './find-handler.js';
import { type AnsweredByHost, type OtherCopy, watchForOtherCopy } from './other-copy.js';
import { readInteraction } from './read-interaction.js';

/** Discord allows three seconds for a first answer, and the last one is left for the network. */
const ANSWER_WITHIN = 2 * SECOND;

export type AnswerOutcome = 'ok' | 'refused' | 'limited' | 'fault' | 'unanswered';

export interface RouterOptions {
  readonly rest: REST;
  readonly webhook: Webhook;
  readonly services: Services;
  readonly commands: readonly Command[];
  readonly buttons: readonly ButtonHandler[];
  readonly answeredByHost: AnsweredByHost | undefined;
  readonly rateLimit: number;
  readonly shardCount: number;
  readonly onAnswered: (outcome: AnswerOutcome, milliseconds: number) => void;
}

export interface Router {
  /** Takes one of our interactions to its handler, and sees it answered. It never throws. */
  route(interaction: APIInteraction, shardId: number): Promise<void>;
  /** Has a handler answer an interaction that a host has handed over. */
  serve(
    interaction: APIInteraction,
    shardId: number,
    handler: FoundHandler,
    deferral?: Deferral,
    receivedAt?: number,
  ): Promise<AnswerOutcome>;
}

export function createRouter(options: RouterOptions): Router {
  const { rest, webhook, services, shardCount } = options;
  const { referee, log } = services;
  const findHandler = handlerFinder(options.commands, options.buttons);
  const isWithinLimit = createRateLimit(options.rateLimit || Infinity, MINUTE, referee.now);
  const otherCopy = watchForOtherCopy(log, referee.now, options.answeredByHost);
  const refreshName = createNameRefresher(referee);
  const underWay = new Set<string>();

  async function serve(
    interaction: APIInteraction,
    shardId: number,
    handler: FoundHandler,
    deferral?: Deferral,
    receivedAt: number = referee.now(),
  ): Promise<AnswerOutcome> {
    const arrivedAt = performance.now();
    const received = readInteraction(interaction, { id: shardId, count: shardCount }, receivedAt);
    // A press that is answered with a new message leaves its own message alone, as a command would.
    const pressed = handler.answersWith === 'update' ? received.pressed : null;
    const { action, token } = received;
    const context: Context = {
      action,
      options: handler.options,
      respond: createResponder(rest, webhook, { action, token, pressed, deferral }),
      localizer: services.localizerFor(action.locale),
      interaction,
      ...services,
    };

    const timeLeft = token.issuedAt + ANSWER_WITHIN - referee.now();
    const timer = setTimeout(() => void holdOpen(context, handler), timeLeft);
    const outcome = await runHandler(context, handler, isWithinLimit(action.userId), otherCopy);
    clearTimeout(timer);
    const answeredAt = context.respond.answeredAt();
    options.onAnswered(answeredAt ? outcome : 'unanswered', (answeredAt ?? performance.now()) - arrivedAt);
    if (context.respond.wasRefusedAsDuplicate()) await otherCopy.noticed(interaction.id);
    // This comes after the answer, so that no game waits for it.
    if (outcome === 'ok' || outcome === 'refused')
      await refreshName(action).catch((err) => log.debug({ err }, 'A name could not be refreshed.'));
    return outcome;
  }

  async function route(interaction: APIInteraction, shardId: number): Promise<void> {
    const handler = findHandler(interaction);
    // A resumed connection may deliver an event twice.
    if (!handler || underWay.has(interaction.id)) return;
    underWay.add(interaction.id);
    await serve(interaction, shardId, handler).catch((err) =>
      log.error({ err }, 'An interaction could not be read.'),
    );
    underWay.delete(interaction.id);
  }

  return { route, serve };
}

/** Every refusal is put into words here, and every fault is caught here. */
async function runHandler(
  context: Context,
  handler: FoundHandler,
  isWithinLimit: boolean,
  otherCopy: OtherCopy,
): Promise<AnswerOutcome> {
  const { respond, localizer, log } = context;
  try {
    const refusal = isWithinLimit ? await handler.handle(context) : ({ refused: 'rateLimited' } as const);
    if (!refusal) return 'ok';
    await otherCopy.letAnswerFirst();
    if (handler.answersWith === 'autocomplete') await respond.autocomplete([]);
    else await respond.replyPrivately(refusalView(localizer, refusal));
    return isWithinLimit ? 'refused' : 'limited';
  } catch (error) {
    // The limit has been logged, and it would stop an apology too.
    if (error instanceof LimitError) return 'fault';
    if (hasCode(error, BLOCKED_BY_AUTOMOD)) {
      await respond
        .replyPrivately(refusalView(localizer, { refused: 'autoMod' }))
        .catch((err) => log.debug({ err }, 'The refusal failed too.'));
      return 'refused';
    }
    log.error({ err: error, command: handler.name }, 'An interaction failed.');
    if (!hasCode(error, RESTJSONErrorCodes.UnknownInteraction)) {
      await apologise(context, handler, error).catch((err) => log.debug({ err }, 'The apology failed too.'));
    }
    return 'fault';
  }
}

async function apologise(
  { respond, localizer }: Context,
  { answersWith }: Handler,
  error: unknown,
): Promise<void> {
  if (answersWith === 'autocomplete') return respond.autocomplete([]);
  const notice =
    error instanceof StoreError && !error.mayHaveCommitted ? 'notices.failed' : 'notices.uncertain';
  return respond.replyPrivately(noticeView(localizer.t(notice, localizer.commands)));
}

/** Answers for a slow handler. A deferred reply could neither ping nor turn private, so only an update is deferred. */
async function holdOpen({ respond, localizer, log }: Context, { answersWith }: Handler): Promise<void> {
  if (respond.hasAnswered()) return;
  try {
    if (answersWith === 'update') await respond.deferUpdate();
    else if (answersWith === 'autocomplete') await respond.autocomplete([]);
    else await respond.replyPrivately(noticeView(localizer.t('notices.slow', localizer.commands)));
  } catch (err) {
    log.debug({ err }, 'A slow interaction could not be held open.');
  }
}
