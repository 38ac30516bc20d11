import {
  type APIApplicationCommandOptionChoice,
  DiscordAPIError,
  InteractionResponseType,
  type REST,
  RESTJSONErrorCodes,
  RequestMethod,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { InteractionToken, SentMessage } from '../../referee/documents/messages.js';
import type { Action } from '../../referee/game/referee.js';
import { type Message, type Payload, toPayload, type Visibility } from '../views/message.js';
import { noticeView } from '../views/notice.js';
import { type Posted, parsePosted, type Webhook } from './webhook.js';

const {
  ChannelMessageWithSource,
  UpdateMessage,
  DeferredMessageUpdate,
  ApplicationCommandAutocompleteResult,
} = InteractionResponseType;
const callbackResponse = z.object({ resource: z.object({ message: z.unknown() }) });

/**
 * Answers one interaction, as discord.js's own interaction methods do. Discord takes one first answer, so
 * whichever call comes first makes it, and later calls become edits and follow-ups by themselves.
 */
export interface Responder {
  readonly token: InteractionToken;
  /** The message whose button was pressed. Null if the answer must be a new message. */
  readonly pressed: Posted | null;
  /** Posts a message, and says where it is. */
  reply(message: Message, visibility?: Visibility): Promise<Posted>;
  editReply(reply: SentMessage, message: Message): Promise<void>;
  replyPrivately(message: Message): Promise<undefined>;
  /** Replaces the message whose button was pressed. */
  update(message: Message): Promise<undefined>;
  /** Tells Discord that a press was heard, and changes nothing yet. */
  deferUpdate(): Promise<undefined>;
  autocomplete(choices: readonly APIApplicationCommandOptionChoice[]): Promise<undefined>;
  /** True from the moment that a first answer is on its way. */
  hasAnswered(): boolean;
  /** When Discord accepted the first answer, by `performance.now()`. */
  answeredAt(): number | undefined;
  /** True if Discord had an answer already: another copy's, or this one from a call that discord.js repeated. */
  wasRefusedAsDuplicate(): boolean;
}

/** An interaction, as much of it as it takes to act on it and to answer it. */
export interface Received extends Pick<Responder, 'token' | 'pressed'> {
  readonly action: Action;
  /** How a host has deferred the interaction before handing it over, if it has. */
  readonly deferral?: Deferral | undefined;
}

export type Deferral = 'update' | 'public reply' | 'private reply';

/** Discord's response to a first answer, or undefined if an earlier answer stands and the webhook must be used. */
type Callback = { readonly response: unknown } | undefined;

export function createResponder(
  rest: REST,
  webhook: Webhook,
  { action: { id }, token, pressed, deferral }: Received,
): Responder {
  let firstAnswer: Promise<unknown> | undefined = deferral && Promise.resolve();
  let answeredAt = deferral && performance.now();
  let hasPlaceholder = deferral === 'public reply';
  let hasFailed = false;
  let wasRefusedAsDuplicate = false;

  async function answer(
    type: InteractionResponseType,
    payload?: Payload,
    withResponse = false,
  ): Promise<Callback> {
    while (firstAnswer) {
      const [{ status }] = await Promise.allSettled([firstAnswer]);
      if (status === 'fulfilled') return undefined;
    }
    const attempt = sendCallback(type, payload, withResponse);
    firstAnswer = attempt;
    return attempt;
  }

  async function sendCallback(
    type: InteractionResponseType,
    payload: Payload | undefined,
    withResponse: boolean,
  ): Promise<Callback> {
    try {
      // `rest.post` is slower, because on Node 20 its copy of these options gets a new hidden class each time.
      const response = await rest.request({
        method: RequestMethod.Post,
        fullRoute: Routes.interactionCallback(id, token.token),
        body: { type, data: payload?.data },
        files: payload?.files,
        query: withResponse ? new URLSearchParams({ with_response: 'true' }) : undefined,
        auth: false,
      });
      answeredAt = performance.now();
      return { response };
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) {
        // discord.js repeats a call whose response was lost. So what Discord already has is this same
        // answer or another copy's, unless an earlier one of ours only seemed to fail.
        answeredAt = performance.now();
        wasRefusedAsDuplicate = !hasFailed;
        return hasFailed ? undefined : { response: undefined };
      }
      firstAnswer = undefined;
      hasFailed = true;
      throw error;
    }
  }

  /** The first follow-up fills a deferred reply, where it could neither ping nor be private, so that is removed first. */
  async function followUp(message: Message, visibility: Visibility): Promise<Posted> {
    const original = { ...token, messageId: null, followUp: false };
    const isInTheWay = hasPlaceholder && (visibility === 'private' || 'pings' in message);
    hasPlaceholder = false;
    if (isInTheWay) await webhook.edit(original, noticeView('…')).then(() => webhook.delete(original));
    return webhook.followUp(token, message, visibility);
  }

  return {
    token,
    pressed,
    async reply(message, visibility = 'public') {
      const callback = await answer(ChannelMessageWithSource, toPayload(message, visibility), true);
      if (!callback) return followUp(message, visibility);
      if (wasRefusedAsDuplicate) return webhook.original(token);
      return parsePosted(callbackResponse.parse(callback.response).resource.message, token, {
        followUp: false,
      });
    },
    editReply: webhook.edit,
    async replyPrivately(message) {
      const callback = await answer(ChannelMessageWithSource, toPayload(message, 'private'));
      if (!callback) await followUp(message, 'private');
    },
    async update(message) {
      const callback = await answer(UpdateMessage, toPayload(message, 'edit'));
      if (!callback) await webhook.edit({ ...token, messageId: null, followUp: false }, message);
    },
    deferUpdate: async () => void (await answer(DeferredMessageUpdate)),
    autocomplete: async (choices) =>
      void (await answer(ApplicationCommandAutocompleteResult, { data: { choices }, files: [] })),
    hasAnswered: () => firstAnswer !== undefined,
    answeredAt: () => answeredAt,
    wasRefusedAsDuplicate: () => wasRefusedAsDuplicate,
  };
}

export function hasCode(error: unknown, code: RESTJSONErrorCodes): boolean {
  return error instanceof DiscordAPIError && error.code === code;
}

export const BLOCKED_BY_AUTOMOD = RESTJSONErrorCodes.MessageWasBlockedByAutomaticModeration;
