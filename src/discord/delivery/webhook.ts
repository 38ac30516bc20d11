import { MessageFlags, type REST, Routes } from 'discord.js';
import { z } from 'zod';
import type { BoardMessage, InteractionToken } from '../../referee/documents/game-fields.js';
import { type Message, toPayload } from '../views/message.js';

export const sentMessage = z.object({ id: z.string(), flags: z.number().default(0) });

/** What an interaction's token can do after the first answer. None of it needs a permission. */
export interface Webhook {
  /** Resolves to where the message now is, or to null if only one person can see it. */
  followUp(token: InteractionToken, message: Message, isPrivate?: boolean): Promise<BoardMessage | null>;
  edit(target: BoardMessage, message: Message): Promise<void>;
  messageIdOf(target: BoardMessage): Promise<string>;
}

/** Every call says `auth: false`, or discord.js would take an expired token's 401 for the bot token's. */
export function createWebhook(rest: REST, applicationId: string): Webhook {
  const routeOf = ({ token, followUp, messageId }: BoardMessage): `/${string}` =>
    Routes.webhookMessage(applicationId, token, followUp && messageId ? messageId : '@original');
  return {
    async followUp({ token, issuedAt }, message, isPrivate = false) {
      const { data, files } = toPayload(message, isPrivate);
      const route = Routes.webhook(applicationId, token);
      const { id, flags } = sentMessage.parse(await rest.post(route, { body: data, files, auth: false }));
      return flags & MessageFlags.Ephemeral ? null : { token, issuedAt, messageId: id, followUp: true };
    },
    async edit(target, message) {
      const { data, files } = toPayload(message);
      await rest.patch(routeOf(target), { body: data, files, auth: false });
    },
    async messageIdOf(target) {
      return target.messageId ?? sentMessage.parse(await rest.get(routeOf(target), { auth: false })).id;
    },
  };
}
