import { MINUTE } from '../../base/time.js';
import type { BoardMessage, GameFields, InteractionToken } from '../documents/game-fields.js';

const TOKEN_LIFETIME = 15 * MINUTE;
/** A turn must end while the token that opened it can still edit the board. */
export const MAX_TURN_SECONDS = 840;

/** The bot edits boards only with interaction tokens, so a game keeps the newest ones. */
export type GameTokens = Pick<GameFields, 'board' | 'privateBoards' | 'lastPass'>;

/** Calls with an expired token count toward a ban of the host's address, so they are not made. */
export function isUsable<T extends InteractionToken>(token: T | null | undefined, now: number): token is T {
  return token !== null && token !== undefined && now < token.issuedAt + TOKEN_LIFETIME;
}

/** The message that an interaction answers with, or was pressed on. */
export function originalMessage(
  { token, issuedAt }: InteractionToken,
  messageId: string | null = null,
): BoardMessage {
  return { token, issuedAt, messageId, followUp: false };
}

/** A game's newest post is its public board. Message ids rise with time. */
export function isNewestPost(post: BoardMessage, board: BoardMessage | null): boolean {
  return BigInt(post.messageId ?? 0) >= BigInt(board?.messageId ?? 0);
}

export function tokensOf({ board, privateBoards, lastPass }: GameTokens): GameTokens {
  return { board, privateBoards, lastPass };
}
