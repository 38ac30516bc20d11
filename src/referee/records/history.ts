import type { Store } from '../../store/types.js';
import { histories, opponentIdOf, type PastMatch } from '../documents/history.js';
import { playerId } from '../documents/player.js';
import { type Named, withNames } from './standings.js';

export interface MatchHistory {
  readonly userId: string;
  readonly matches: readonly PastMatch[];
  /** The player and each of their opponents. */
  readonly people: readonly Named[];
}

export async function lookUpHistory(
  store: Store,
  guildId: string | null,
  userId: string,
): Promise<MatchHistory> {
  const matches = (await store.get(histories, playerId(guildId, userId)))?.matches ?? [];
  const userIds = new Set([userId, ...matches.flatMap((match) => opponentIdOf(match) ?? [])]);
  return { userId, matches, people: await withNames(store, guildId, [...userIds]) };
}
