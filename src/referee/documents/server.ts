import { z } from 'zod';
import type { Collection, Reader } from '../../store/types.js';
import { count, id, list, points, SNOWFLAKE, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

export const FIRST_SEASON = 1;
export const PACES = ['live', 'slow'] as const;
export type Pace = (typeof PACES)[number];

/** Null is the default. */
const settings = z.object({
  language: z.string().nullable(),
  turnSeconds: count.nullable(),
  points: points.nullable(),
  pace: z.enum(PACES).default('live'),
});

const schema = z.object({
  settings,
  season: count,
  /** Set while records of past seasons wait to be swept. */
  sweepAt: time.nullable(),
  /** The latest tournament champions, newest first. */
  champions: list(id),
});

export type ServerSettings = z.infer<typeof settings>;
export type Server = z.infer<typeof schema>;

const NEW_SERVER: Server = {
  settings: { language: null, turnSeconds: null, points: null, pace: 'live' },
  season: FIRST_SEASON,
  sweepAt: null,
  champions: [],
};

export const servers: Collection<Server> = {
  name: 'server',
  idPattern: SNOWFLAKE,
  schema,
  indexes({ champions, sweepAt }, id) {
    const ref = { collection: servers.name, id };
    return [...userEntries(ref, champions), ...(sweepAt === null ? [] : [clockEntry(ref, sweepAt, id)])];
  },
};

/** Direct messages have no server, and behave as a new one does. */
export async function loadServer(reader: Reader, guildId: string | null): Promise<Server> {
  return (guildId === null ? undefined : await reader.get(servers, guildId)) ?? NEW_SERVER;
}

export function withoutUser(server: Server, userId: string): Server {
  return { ...server, champions: server.champions.filter((champion) => champion !== userId) };
}
