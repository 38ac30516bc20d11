import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { count, id, list, time } from './fields.js';
import { userEntries } from './indexes.js';

export const SEASONS_KEPT = 24;

const named = z.object({ userId: id, name: z.string().nullable() });

const schema = z.object({
  season: count,
  endedAt: time,
  standings: list(named.extend({ rank: count, rating: z.int(), provisional: z.boolean() })),
  champions: list(named),
});

export type PastSeason = z.infer<typeof schema>;

/** The final top ten and the champions of a season that is over. */
export const pastSeasons: Collection<PastSeason> = {
  name: 'season',
  schema,
  idPattern: /^\d+:\d+$/,
  indexes: ({ standings, champions }, id) =>
    userEntries(
      { collection: pastSeasons.name, id },
      [...standings, ...champions].map(({ userId }) => userId),
    ),
};

export function pastSeasonId(guildId: string, season: number): string {
  return `${guildId}:${season}`;
}

export function seasonWithout(past: PastSeason, userId: string): PastSeason {
  const isOther = (entry: { userId: string }): boolean => entry.userId !== userId;
  return { ...past, standings: past.standings.filter(isOther), champions: past.champions.filter(isOther) };
}
