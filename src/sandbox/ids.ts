const DISCORD_EPOCH = 1_420_070_400_000;
const TIME_SHIFT = 22n;
/** A time in 2024. It is a multiple of every number up to 16, which puts server n on shard n % shardCount. */
const FIXED_TIME = 720_720n * 400_000n;

const KINDS = ['application', 'user', 'server', 'channel', 'role'] as const;
export type IdKind = (typeof KINDS)[number];

/** The same id in every run, so that a store filled through one sandbox makes sense in the next. */
export function fixedId(kind: IdKind, index: number): string {
  return String(((FIXED_TIME + BigInt(index)) << TIME_SHIFT) + BigInt(KINDS.indexOf(kind)));
}

/** An id that was made at this time. `count` sets apart those of the same millisecond. */
export function idAt(time: number, count: number): string {
  return String((BigInt(Math.floor(time) - DISCORD_EPOCH) << TIME_SHIFT) + BigInt(count));
}

/** Makes ids that carry the time of their making, as Discord's do. */
export function snowflakes(now: () => number): () => string {
  let count = 0;
  return () => {
    count = (count + 1) % 2 ** Number(TIME_SHIFT);
    return idAt(now(), count);
  };
}

export function timeOf(id: string): number {
  return Number(BigInt(id) >> TIME_SHIFT) + DISCORD_EPOCH;
}

export function shardOf(guildId: string | undefined, shardCount: number): number {
  return guildId === undefined ? 0 : Number((BigInt(guildId) >> TIME_SHIFT) % BigInt(shardCount));
}
