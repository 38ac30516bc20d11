import { z } from 'zod';
import { SECOND } from '../../base/time.js';
import type { Collection } from '../../store/types.js';
import { count, id, list, points, SNOWFLAKE, time, variant } from './fields.js';
import { gameFields, type Indexing, keptLongerIf } from './game-fields.js';
import { clockEntry } from './indexes.js';

/** An arena keeps to its times through an outage. It only needs the bot to be connected when they come. */
export const ARENA_GRACE = SECOND;

/** What an arena's public board shows. Each player's own state is an `entrant`, so a move never writes this. */
export const arenaSchema = gameFields.extend({
  kind: z.literal('arena'),
  phase: z.enum(['booked', 'lapsed', 'cancelled', 'playing', 'over']),
  /** Null once the host has been erased. */
  hostId: id.nullable(),
  /** A hash of the server and the host, so that an erasure does not lift the limit on arenas. */
  hostHash: z.string().nullable().default(null),
  cancelledBy: id.nullable(),
  name: z.string().nullable(),
  /** Who wrote the name, if it was copied from an earlier arena. Otherwise the host did. */
  nameAuthorId: id.nullable().default(null),
  /** The start that was booked, which stays if the arena opens late. Earlier releases did not store it. */
  bookedFor: time.nullable().default(null),
  points,
  variant,
  startsAt: time,
  endsAt: time,
  /** When it next pairs its players, redraws its board, starts or ends. */
  wakeAt: time,
  /** When someone last joined, came back or left. An arena sleeps once nothing has happened for a while. */
  activeAt: time.default(0),
  drawnAt: time,
  /** When a new public board was last tried, because the old one's token was running out. */
  repostedAt: time,
  /** An announcement that an earlier release still owed. It is moved into the outbox. */
  unannounced: z.enum(['start', 'end']).nullable(),
  joined: count,
  /** How many had joined when the board was last drawn. */
  joinedDrawn: count,
  top: list(
    z.object({
      userId: id,
      name: z.string().nullable(),
      score: count,
      losses: count.nullable().default(null),
      /** Players who stand level share one. Earlier releases did not store it. */
      rank: count.nullable().default(null),
    }),
  ),
  /** A hash for each player who finished a match and was then banned or erased, so that the title still counts them. */
  departed: list(z.string()).default([]),
  /** Null until it is over, and if nobody scored. */
  winnerId: id.nullable(),
  gaveTitle: z.boolean(),
});

export type Arena = z.infer<typeof arenaSchema>;

/** Lists the unfinished arenas that a user hosts in a server. */
export function hostedIndex(hostHash: string): string {
  return `arenas:${hostHash}`;
}

export const arenaIndexing: Indexing<Arena> = {
  usersNamed: (game) => [
    game.hostId,
    game.nameAuthorId,
    game.cancelledBy,
    game.winnerId,
    ...game.top.map(({ userId }) => userId),
  ],
  nextDue: (game) => ({ dueAt: game.wakeAt, grace: ARENA_GRACE }),
  listedIn: ({ hostHash, endedAt }) =>
    endedAt === null && hostHash ? [{ index: hostedIndex(hostHash), score: 0 }] : [],
  keptAfterEnd: () => keptLongerIf(true),
};

const bookingSchema = z.object({ arenaId: id, expiresAt: time });

/** A channel's latest arena, by the channel's id. Two bookings at once conflict on this, so only one succeeds. */
export const bookings: Collection<z.infer<typeof bookingSchema>> = {
  name: 'booking',
  schema: bookingSchema,
  idPattern: SNOWFLAKE,
  indexes: ({ expiresAt }, id) => [clockEntry({ collection: bookings.name, id }, expiresAt)],
};
