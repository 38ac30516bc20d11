import { z } from 'zod';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import type { Collection, Transaction } from '../../store/types.js';
import { count, id, list, PLAYER_ID, pair, time } from './fields.js';
import { userEntries } from './indexes.js';
import { playerId } from './player.js';

const MATCHES_KEPT = 20;

const pastMatch = z.object({
  at: time,
  /** A user's id, a level of the computer, or null for a user who was erased. */
  opponent: z.union([z.enum(DIFFICULTIES), id]).nullable(),
  won: z.boolean(),
  /** The player's own points come first. */
  score: pair(count),
  ending: z.enum(['points', 'forfeit', 'timeout']),
  /** Null if the match was unrated. */
  ratingChange: z.int().nullable(),
  /** Either player may have written it, so it goes when either is erased. */
  stake: z.string().nullable().default(null),
});

const schema = z.object({ userId: id, matches: list(pastMatch) });

export type PastMatch = z.infer<typeof pastMatch>;
type History = z.infer<typeof schema>;

/** A player's latest matches in a server, newest first, under the id of their player document. */
export const histories: Collection<History> = {
  name: 'history',
  schema,
  idPattern: PLAYER_ID,
  indexes: ({ userId, matches }, id) =>
    userEntries({ collection: histories.name, id }, [userId, ...matches.map(opponentIdOf)]),
};

export function opponentIdOf({ opponent }: PastMatch): string | null {
  return DIFFICULTIES.some((level) => level === opponent) ? null : opponent;
}

export async function addToHistory(
  transaction: Transaction,
  guildId: string | null,
  userId: string,
  match: PastMatch,
): Promise<void> {
  const id = playerId(guildId, userId);
  const earlier = (await transaction.get(histories, id))?.matches ?? [];
  transaction.put(histories, id, { userId, matches: [match, ...earlier].slice(0, MATCHES_KEPT) });
}

export function withoutOpponent(history: History, userId: string): History {
  const matches = history.matches.map((match) =>
    match.opponent === userId ? { ...match, opponent: null, stake: null } : match,
  );
  return { ...history, matches };
}
