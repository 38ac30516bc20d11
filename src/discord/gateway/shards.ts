import { NO_SERVER } from '../../referee/documents/indexes.js';

export interface Sharding {
  readonly count: number;
  /** This process's shards; all of them by default. */
  readonly ids?: readonly number[] | undefined;
}

export interface Shards extends Sharding {
  readonly ids: readonly number[];
}

/** Discord's formula. Direct messages, whose route is `0`, fall to shard 0. */
export function shardOf(route: string, shardCount: number): number {
  return shardCount === 1 ? 0 : Number((BigInt(route) >> 22n) % BigInt(shardCount));
}

/**
 * Discord does not document which shard gets a user-installed app's interactions in a server that the
 * bot is not in. If they come by another than the server's own, they are filed with direct messages.
 */
export function routeOf(guildId: string | null, shardId: number, shardCount: number): string {
  return guildId !== null && shardOf(guildId, shardCount) === shardId ? guildId : NO_SERVER;
}
