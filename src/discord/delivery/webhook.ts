import { MessageFlags, type REST, Routes } from 'discord.js';
import { z } from 'zod';
import { MINUTE } from '../../base/time.js';
import type { BoardMessage, InteractionToken } from '../../referee/documents/game.js';
import { type Message, toPayload } from '../views/message.js';

const TOKEN_LIFE = 15 * MINUTE;

export const sentMessage = z.object({ id: z.string(), flags: z.number().default(0) });

/** What an interaction's token can do after the first answer. None of it needs a permission. */
export interface Webhook {
  /** Resolves to where the message now is, or to null if only one person can see it. */
  send(pass: InteractionToken, message: Message, isPrivate?: boolean): Promise<BoardMessage | null>;
  edit(anchor: BoardMessage, message: Message): Promise<void>;
  messageIdOf(anchor: BoardMessage): Promise<string>;
}

/** Every call says `auth: false`, or discord.js would take an expired token's 401 for the bot token's. */
export function createWebhook(rest: REST, applicationId: string): Webhook {
  const routeOf = ({ token, followUp, messageId }: BoardMessage): `/${string}` =>
    Routes.webhookMessage(applicationId, token, followUp && messageId ? messageId : '@original');
  return {
    async send(pass, message, isPrivate = false) {
      const { data, files } = toPayload(message, isPrivate);
      const route = Routes.webhook(applicationId, pass.token);
      const sent = sentMessage.parse(await rest.post(route, { body: data, files, auth: false }));
      return sent.flags & MessageFlags.Ephemeral ? null : { ...pass, messageId: sent.id, followUp: true };
    },
    async edit(anchor, message) {
      const { data, files } = toPayload(message);
      await rest.patch(routeOf(anchor), { body: data, files, auth: false });
    },
    async messageIdOf(anchor) {
      return anchor.messageId ?? sentMessage.parse(await rest.get(routeOf(anchor), { auth: false })).id;
    },
  };
}

/** Calls with a dead token count toward a ban of the host's address, so they are not made. */
export function isUsable<P extends InteractionToken>(pass: P | null, now: number): pass is P {
  return pass !== null && now < pass.issuedAt + TOKEN_LIFE;
}

/** The message that a pass's own interaction answered with, or was pressed on. */
export function anchorOf(
  { token, issuedAt }: InteractionToken,
  messageId: string | null = null,
): BoardMessage {
  return { token, issuedAt, messageId, followUp: false };
}
