import { ShardClientUtil } from 'discord.js';
import { NO_SERVER } from '../../referee/documents/indexes.js';
import type { DiscordClient } from './client.js';

export interface Sharding {
  readonly count: number;
  /** This process's shards; all of them by default. */
  readonly ids?: readonly number[] | undefined;
}

export interface Shards extends Sharding {
  readonly ids: readonly number[];
}

/** The shards of a client that has logged in, which is when `shards: 'auto'` has become a number. */
export function shardsOf({ options, ws }: DiscordClient): Shards {
  return { count: options.shardCount ?? 1, ids: [...ws.shards.values()].map(({ id }) => id) };
}

/** A shard key is a server's id, or `0` for direct messages, which Discord sends to shard 0. */
export function shardOf(shardKey: string, shardCount: number): number {
  return ShardClientUtil.shardIdForGuildId(shardKey, shardCount);
}

/**
 * Discord does not document which shard gets a user-installed app's interactions in a server that the
 * bot is not in. If they come by another than the server's own, they are filed with direct messages.
 */
export function shardKeyOf(guildId: string | null, shardId: number, shardCount: number): string {
  return guildId !== null && shardOf(guildId, shardCount) === shardId ? guildId : NO_SERVER;
}
