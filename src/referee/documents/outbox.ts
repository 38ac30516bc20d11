// The outbox holds what must be said and cannot be worked out later. An entry is stored in the commit that
// caused it, so no crash loses it. `src/discord/delivery/outbox.ts` sends it, and then removes it.

import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { count, id, list, pair, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

const entry = z.object({
  dueAt: time,
  /** How often Discord has failed to take it. */
  failures: count,
});

const news = entry.extend({
  about: z.enum([
    /** It is these players' move, and they are probably not looking. */
    'turn',
    /** These players will soon be out of time. */
    'reminder',
    /** A game that these players signed up for, or played last time, has begun. */
    'start',
    /** A new stage of a tournament, or a new round of a group, has begun. */
    'round',
    /** The public board can no longer be edited, or soon cannot, and these players may be waiting for it. */
    'lostBoard',
    /** The game is over, or was called off. */
    'result',
  ]),
  /** Who has yet to be pinged. */
  userIds: list(id),
  /** The version of the game that it speaks of. */
  version: count,
});

const roleChange = entry.extend({ about: z.literal('championRole') });

/** A call of the host's `onEnd`. No index lists its users, since it must outlive their erasure. */
const matchEnd = entry.extend({
  about: z.literal('matchEnd'),
  data: z.string().nullable(),
  match: z.object({
    id,
    guildId: id.nullable(),
    channelId: id,
    playerIds: list(id),
    askedIds: list(id),
    winnerId: id.nullable(),
    loserId: id.nullable(),
    score: pair(count),
    ending: z.enum([
      'points',
      'forfeit',
      'timeout',
      'noResult',
      'declined',
      'withdrawn',
      'lapsed',
      'ban',
      'erasure',
      'failed',
    ]),
    rated: z.boolean(),
  }),
});

const schema = z.object({
  shardKey: id,
  /** Oldest first. */
  entries: list(z.union([news, roleChange, matchEnd])),
  nextTryAt: time,
  /** Set while a process is sending, so that a second copy of the bot does not send the same. */
  claimedUntil: time,
});

export type News = z.infer<typeof news>;
export type Outbox = z.infer<typeof schema>;
export type OutboxEntry = Outbox['entries'][number];

/** What is still to be said of a game or of a server, by its id. It exists only while it has entries. */
export const outboxes: Collection<Outbox> = {
  name: 'outbox',
  schema,
  idPattern: /^\d{1,20}(-end)?$/,
  indexes({ shardKey, entries, nextTryAt, claimedUntil }, id) {
    const ref = { collection: outboxes.name, id };
    const userIds = entries.flatMap((entry) => ('userIds' in entry ? entry.userIds : []));
    return [clockEntry(ref, Math.max(nextTryAt, claimedUntil), shardKey), ...userEntries(ref, userIds)];
  },
};

export function outboxWithout(outbox: Outbox, userId: string): Outbox {
  const entries = outbox.entries.map((entry) =>
    'userIds' in entry ? { ...entry, userIds: entry.userIds.filter((other) => other !== userId) } : entry,
  );
  return { ...outbox, entries };
}

/** A match's `onEnd` has an outbox of its own, so that it and the match's pings cannot hold each other up. */
export function endOutboxId(gameId: string): string {
  return `${gameId}-end`;
}
