import {
  type APIApplicationCommandOptionChoice,
  DiscordAPIError,
  InteractionResponseType,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { z } from 'zod';
import type { BoardMessage, InteractionToken } from '../../referee/documents/game.js';
import { type Message, type Payload, toPayload } from '../views/message.js';
import { anchorOf, sentMessage, type Webhook } from './webhook.js';

const callbackResponse = z.object({ resource: z.object({ message: sentMessage }) });

/**
 * Answers one interaction. Discord takes one first answer, so whichever call comes first makes it,
 * and later ones become edits and follow-ups. Callers need not know which they were.
 */
export interface Responder {
  /** A new public message. Its anchor has a message id only if `wantId` is set, or it was a follow-up. */
  post(message: Message, wantId?: boolean): Promise<BoardMessage | null>;
  replyPrivately(message: Message): Promise<void>;
  /** Replaces the message whose button was pressed. */
  update(message: Message): Promise<void>;
  /** Tells Discord that a press was heard, and changes nothing yet. */
  acknowledge(): Promise<void>;
  suggest(choices: readonly APIApplicationCommandOptionChoice[]): Promise<void>;
  /** True from the moment that a first answer is on its way. */
  hasAnswered(): boolean;
}

export function createResponder(
  rest: REST,
  webhook: Webhook,
  interactionId: string,
  pass: InteractionToken,
  onAnswered: () => void,
): Responder {
  let first: Promise<unknown> | undefined;
  let failedBefore = false;

  /** Resolves to undefined if an earlier answer stands, and the caller must use the webhook. */
  async function answer(
    type: InteractionResponseType,
    payload?: Payload,
    wantId = false,
  ): Promise<{ response: unknown } | undefined> {
    while (first) if (await succeeds(first)) return undefined;
    const attempt = call(type, payload, wantId);
    first = attempt;
    return attempt;
  }

  async function call(
    type: InteractionResponseType,
    payload: Payload | undefined,
    wantId: boolean,
  ): Promise<{ response: unknown } | undefined> {
    try {
      const response = await rest.post(Routes.interactionCallback(interactionId, pass.token), {
        body: { type, data: payload?.data },
        files: payload?.files,
        query: wantId ? new URLSearchParams({ with_response: 'true' }) : undefined,
        auth: false,
      });
      onAnswered();
      return { response };
    } catch (error) {
      if (hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) {
        // discord.js repeats a call whose reply was lost. What landed is this answer, or one that seemed to fail.
        onAnswered();
        return failedBefore ? undefined : { response: undefined };
      }
      first = undefined;
      failedBefore = true;
      throw error;
    }
  }

  return {
    async post(message, wantId = false) {
      const answered = await answer(
        InteractionResponseType.ChannelMessageWithSource,
        toPayload(message),
        wantId,
      );
      if (!answered) return webhook.send(pass, message);
      if (!wantId) return anchorOf(pass);
      const messageId = callbackResponse.safeParse(answered.response).data?.resource.message.id;
      return anchorOf(pass, messageId ?? (await webhook.messageIdOf(anchorOf(pass))));
    },
    async replyPrivately(message) {
      const answered = await answer(
        InteractionResponseType.ChannelMessageWithSource,
        toPayload(message, true),
      );
      if (!answered) await webhook.send(pass, message, true);
    },
    async update(message) {
      const answered = await answer(InteractionResponseType.UpdateMessage, toPayload(message));
      if (!answered) await webhook.edit(anchorOf(pass), message);
    },
    async acknowledge() {
      await answer(InteractionResponseType.DeferredMessageUpdate);
    },
    async suggest(choices) {
      await answer(InteractionResponseType.ApplicationCommandAutocompleteResult, {
        data: { choices },
        files: [],
      });
    },
    hasAnswered: () => first !== undefined,
  };
}

export function hasCode(error: unknown, code: RESTJSONErrorCodes): boolean {
  return error instanceof DiscordAPIError && error.code === code;
}

function succeeds(promise: Promise<unknown>): Promise<boolean> {
  return promise.then(
    () => true,
    () => false,
  );
}
