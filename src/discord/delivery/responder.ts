import {
  type APIApplicationCommandOptionChoice,
  DiscordAPIError,
  InteractionResponseType,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { BoardMessage } from '../../referee/documents/game-fields.js';
import type { Action } from '../../referee/game/referee.js';
import { originalMessage } from '../../referee/game/tokens.js';
import { type Message, type Payload, toPayload } from '../views/message.js';
import { sentMessage, type Webhook } from './webhook.js';

const {
  ChannelMessageWithSource,
  UpdateMessage,
  DeferredMessageUpdate,
  ApplicationCommandAutocompleteResult,
} = InteractionResponseType;
const callbackResponse = z.object({ resource: z.object({ message: sentMessage }) });

/**
 * Answers one interaction, as discord.js's own interaction methods do. Discord takes one first answer, so
 * whichever call comes first makes it, and later calls become edits and follow-ups by themselves.
 */
export interface Responder {
  /** Posts a public message. The result has a message id only `withResponse`, or if it was a follow-up. */
  reply(message: Message, options?: { withResponse: boolean }): Promise<BoardMessage | null>;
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
  /** True if Discord said that it had an answer already. */
  wasBeaten(): boolean;
}

/** Discord's response to a first answer, or undefined if an earlier answer stands and the webhook must be used. */
type Callback = { readonly response: unknown } | undefined;

export function createResponder(rest: REST, webhook: Webhook, { id, token }: Action): Responder {
  let firstAnswer: Promise<unknown> | undefined;
  let answeredAt: number | undefined;
  let hasFailed = false;
  let wasBeaten = false;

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
      const response = await rest.post(Routes.interactionCallback(id, token.token), {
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
        wasBeaten = !hasFailed;
        return hasFailed ? undefined : { response: undefined };
      }
      firstAnswer = undefined;
      hasFailed = true;
      throw error;
    }
  }

  return {
    async reply(message, { withResponse } = { withResponse: false }) {
      const callback = await answer(ChannelMessageWithSource, toPayload(message), withResponse);
      if (!callback) return webhook.followUp(token, message);
      const post = originalMessage(token);
      if (!withResponse) return post;
      const messageId = callbackResponse.safeParse(callback.response).data?.resource.message.id;
      return { ...post, messageId: messageId ?? (await webhook.messageIdOf(post)) };
    },
    async replyPrivately(message) {
      const callback = await answer(ChannelMessageWithSource, toPayload(message, 'private'));
      if (!callback) await webhook.followUp(token, message, true);
    },
    async update(message) {
      const callback = await answer(UpdateMessage, toPayload(message, 'edit'));
      if (!callback) await webhook.edit(originalMessage(token), message);
    },
    deferUpdate: async () => void (await answer(DeferredMessageUpdate)),
    autocomplete: async (choices) =>
      void (await answer(ApplicationCommandAutocompleteResult, { data: { choices }, files: [] })),
    hasAnswered: () => firstAnswer !== undefined,
    answeredAt: () => answeredAt,
    wasBeaten: () => wasBeaten,
  };
}

export function hasCode(error: unknown, code: RESTJSONErrorCodes): boolean {
  return error instanceof DiscordAPIError && error.code === code;
}
