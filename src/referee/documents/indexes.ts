import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { IndexEntry, Store } from '../../store/types.js';
import { isKnownUser } from './fields.js';

/** Names a document in an index that lists several kinds. */
export interface DocumentRef {
  readonly collection: string;
  readonly id: string;
}

/** Something that falls due: a reminder, a deadline, an expiry, or a chore to finish. */
export interface Alarm extends DocumentRef {
  /** Its entry in the index of clocks. */
  readonly member: string;
  readonly dueAt: number;
  /** The server id that decides which shard, and so which process, looks after it. */
  readonly shardKey: string;
  /** How long the bot must have been working, without a break, before the alarm may run. */
  readonly grace: number;
  /** True for the reminder or deadline of a live game. Only these have a grace. */
  readonly isGameClock: boolean;
}

export const CLOCKS = 'clocks';
/** The shard key of whatever belongs to no server, which is always shard 0. */
export const NO_SERVER = '0';

/** All that a sweep needs is in the entry, so it can pass over an alarm without reading its document. */
export function clockEntry(ref: DocumentRef, dueAt: number, shardKey = NO_SERVER, grace = 0): IndexEntry {
  return { index: CLOCKS, member: `${formatRef(ref)}/${shardKey}/${grace}`, score: dueAt };
}

export function parseAlarm({ member, score }: { member: string; score: number }): Alarm {
  const [, , shardKey = NO_SERVER, grace = '0'] = member.split('/');
  return {
    ...parseRef(member),
    member,
    dueAt: score,
    shardKey,
    grace: Number(grace),
    isGameClock: grace !== '0',
  };
}

/** Lists every document that names a user, so that all can be erased. */
export function userIndex(userId: string): string {
  return `user:${userId}`;
}

export function userEntries(ref: DocumentRef, userIds: readonly (string | null)[]): IndexEntry[] {
  const member = formatRef(ref);
  return [...new Set(userIds)]
    .filter(isKnownUser)
    .map((userId) => ({ index: userIndex(userId), member, score: 0 }));
}

/** Lists a server's records and head-to-heads by season, so that those of past seasons can be swept. */
export function seasonIndex(guildId: string): string {
  return `seasons:${guildId}`;
}

export function seasonEntry(ref: DocumentRef, guildId: string, season: number): IndexEntry {
  return { index: seasonIndex(guildId), member: formatRef(ref), score: season };
}

export function parseRef(member: string): DocumentRef {
  const [collection = '', id = ''] = member.split('/');
  return { collection, id };
}

export function formatRef({ collection, id }: DocumentRef): string {
  return `${collection}/${id}`;
}

/** A batch is small enough that reading or committing it does not delay a button press. */
export const DOCUMENTS_PER_BATCH = 100;

/** The ids of the documents that name a user, of those whose `collection/id` starts with `prefix`. */
export async function* batchesNaming(store: Store, userId: string, prefix: string): AsyncGenerator<string[]> {
  const query = { prefix, limit: DOCUMENTS_PER_BATCH };
  let members = await store.members(userIndex(userId), query);
  while (members.length > 0) {
    yield members.map((member) => parseRef(member).id);
    await yieldToEventLoop();
    members = await store.members(userIndex(userId), { ...query, after: members.at(-1) });
  }
}
