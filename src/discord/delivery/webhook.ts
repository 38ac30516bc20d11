import { DiscordAPIError, MessageFlags, type REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import { z } from 'zod';
import { SECOND } from '../../base/time.js';
import type { BoardMessage, InteractionToken } from '../../referee/documents/game-fields.js';
import { type Message, toPayload } from '../views/message.js';

export const sentMessage = z.object({ id: z.string(), flags: z.number().default(0) });

/** What an interaction's token can do after the first answer. None of it needs a permission. */
export interface Webhook {
  /** Resolves to where the message now is, or to null if only one person can see it. */
  followUp(token: InteractionToken, message: Message, isPrivate?: boolean): Promise<BoardMessage | null>;
  edit(target: BoardMessage, message: Message): Promise<void>;
  /** A message that is gone already is no fault. */
  delete(target: BoardMessage): Promise<void>;
  messageIdOf(target: BoardMessage): Promise<string>;
}

/** Every call says `auth: false`, or discord.js would take an expired token's 401 for the bot token's. */
export function createWebhook(rest: REST, applicationId: string): Webhook {
  const routeOf = ({ token, followUp, messageId }: BoardMessage): `/${string}` =>
    Routes.webhookMessage(applicationId, token, followUp && messageId ? messageId : '@original');
  return {
    async followUp({ token, issuedAt }, message, isPrivate = false) {
      const { data, files } = toPayload(message, isPrivate ? 'private' : 'public');
      const route = Routes.webhook(applicationId, token);
      const { id, flags } = sentMessage.parse(await rest.post(route, { body: data, files, auth: false }));
      return flags & MessageFlags.Ephemeral ? null : { token, issuedAt, messageId: id, followUp: true };
    },
    async edit(target, message) {
      const { data, files } = toPayload(message, 'edit');
      await rest.patch(routeOf(target), { body: data, files, auth: false });
    },
    async delete(target) {
      await rest.delete(routeOf(target), { auth: false }).catch((error) => {
        if (whyGone(error, Infinity) !== 'deleted') throw error;
      });
    },
    async messageIdOf(target) {
      return target.messageId ?? sentMessage.parse(await rest.get(routeOf(target), { auth: false })).id;
    },
  };
}

export type WhyGone = 'deleted' | 'token refused';

/** Why an edit can never succeed, if that is what its error says. A token works only once it has been answered. */
export function whyGone(error: unknown, tokenAge: number): WhyGone | undefined {
  if (!(error instanceof DiscordAPIError)) return undefined;
  if (error.code === RESTJSONErrorCodes.UnknownMessage) return 'deleted';
  return [401, 404].includes(error.status) && tokenAge > 3 * SECOND ? 'token refused' : undefined;
}
