// Where a game stands in Discord. It is stored inside the game's document, and only `src/discord/delivery/`
// writes it. The referee carries it along, and asks only whether players can still be reached.

import { z } from 'zod';
import { MINUTE } from '../../base/time.js';
import { count, id, list, time } from './fields.js';

/** For this long after an interaction, its token lets the bot edit and post in the channel with no permission. */
export const TOKEN_LIFETIME = 15 * MINUTE;
/** A turn must end while the token that opened it can still edit the board. */
export const MAX_TURN_SECONDS = 840;

const interactionToken = z.object({ token: z.string(), issuedAt: time });

const sentMessage = interactionToken.extend({
  /** Earlier releases stored null until somebody pressed the message. */
  messageId: id.nullable(),
  /** True if the message is a follow-up of its token, rather than the one that the token answered with. */
  followUp: z.boolean(),
});

const sentReminder = z.object({
  message: sentMessage,
  userIds: list(id),
  /** The game's version when it was sent. It is about no round that opened later. */
  version: count,
  deadline: time,
});

export const messageFields = z.object({
  /** The public board. */
  board: sentMessage.nullable(),
  /** The private board that each player last used, by user id. If they have a newer one, that follows the game too. */
  privateBoards: z
    .record(id, sentMessage.extend({ locale: z.string(), newer: sentMessage.optional() }))
    .default({}),
  /** The newest token that may send a public follow-up. The name is that of the stored format. */
  lastPass: interactionToken.nullable(),
  /** The reminders that stand in the channel, to be deleted once they are answered. */
  reminders: list(sentReminder).default([]),
  /** Whether the bot may post in the channel without a token. */
  botMayPost: z.boolean().default(false),
});

export type InteractionToken = z.infer<typeof interactionToken>;
/** A message of ours, with the newest token that can edit it. */
export type SentMessage = z.infer<typeof sentMessage>;
export type SentReminder = z.infer<typeof sentReminder>;
export type MessageFields = z.infer<typeof messageFields>;

export const NO_MESSAGES: MessageFields = {
  board: null,
  privateBoards: {},
  lastPass: null,
  reminders: [],
  botMayPost: false,
};

/** Calls with an expired token count toward a ban of the host's address, so they are not made. */
export function isUsable<T extends InteractionToken>(token: T | null | undefined, at: number): token is T {
  return token !== null && token !== undefined && at < token.issuedAt + TOKEN_LIFETIME;
}

/** Until when a change can be shown on a user's private board, or on the public one for null. */
export function showableUntil(game: MessageFields, userId: string | null): number {
  const board = userId === null ? game.board : game.privateBoards[userId];
  return board ? board.issuedAt + TOKEN_LIFETIME : -Infinity;
}

export function canShow(game: MessageFields, userId: string | null, at: number): boolean {
  return at < showableUntil(game, userId);
}

/** True if a new board could still be posted without waiting for a press. */
export function canPost(game: MessageFields, at: number): boolean {
  return isUsable(game.lastPass, at);
}

/** True if anything could still be said in the channel without waiting for a press. */
export function canAnnounce(game: MessageFields, at: number): boolean {
  return game.botMayPost || canPost(game, at);
}
