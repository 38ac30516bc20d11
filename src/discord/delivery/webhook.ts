import { DiscordAPIError, MessageFlags, type REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import { z } from 'zod';
import type { InteractionToken, SentMessage } from '../../referee/documents/messages.js';
import { type Message, toPayload, type Visibility } from '../views/message.js';

const messageJson = z.object({ id: z.string(), flags: z.number().default(0) });

/** A new message. Discord may make one private that was sent as public. */
export interface Posted {
  readonly message: SentMessage;
  readonly isPrivate: boolean;
}

/** What an interaction's token can do after the first answer. None of it needs a permission. */
export interface Webhook {
  followUp(token: InteractionToken, message: Message, visibility?: Visibility): Promise<Posted>;
  edit(target: SentMessage, message: Message): Promise<void>;
  delete(target: SentMessage): Promise<void>;
  /** Looks up the message that the token was answered with. */
  original(token: InteractionToken): Promise<Posted>;
}

/** Every call says `auth: false`, or discord.js would take an expired token's 401 for the bot token's. */
export function createWebhook(rest: REST, applicationId: string): Webhook {
  const routeOf = ({ token, followUp, messageId }: SentMessage): `/${string}` =>
    Routes.webhookMessage(applicationId, token, followUp && messageId ? messageId : '@original');

  return {
    async followUp(token, message, visibility = 'public') {
      const { data, files } = toPayload(message, visibility);
      const json = await rest.post(Routes.webhook(applicationId, token.token), {
        body: data,
        files,
        auth: false,
      });
      return parsePosted(json, token, { followUp: true });
    },
    async edit(target, message) {
      const { data, files } = toPayload(message, 'edit');
      await rest.patch(routeOf(target), { body: data, files, auth: false });
    },
    delete: async (target) => void (await rest.delete(routeOf(target), { auth: false })),
    async original(token) {
      const json = await rest.get(Routes.webhookMessage(applicationId, token.token), { auth: false });
      return parsePosted(json, token, { followUp: false });
    },
  };
}

export function parsePosted(
  json: unknown,
  { token, issuedAt }: InteractionToken,
  { followUp }: { followUp: boolean },
): Posted {
  const { id, flags } = messageJson.parse(json);
  return {
    message: { token, issuedAt, messageId: id, followUp },
    isPrivate: Boolean(flags & MessageFlags.Ephemeral),
  };
}

export type WhyGone = 'deleted' | 'token refused';

/** Why an edit can never succeed, if that is what its error says. */
export function whyGone(error: unknown): WhyGone | undefined {
  if (!(error instanceof DiscordAPIError)) return undefined;
  if (error.code === RESTJSONErrorCodes.UnknownMessage) return 'deleted';
  return [401, 404].includes(error.status) ? 'token refused' : undefined;
}
