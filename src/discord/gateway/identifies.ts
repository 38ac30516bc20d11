import type { APIGatewaySessionStartLimit } from 'discord.js';

/**
 * Discord resets the token of a bot that uses up its day's logins, as one in a crash loop would. Once half
 * are gone, the rest are spread over what is left of the day. The count is Discord's, so a crash loses nothing.
 */
export function waitBeforeIdentify(limit: APIGatewaySessionStartLimit, shardCount: number): number {
  const { total, remaining, reset_after: untilReset } = limit;
  if (remaining >= total / 2) return 0;
  return Math.ceil(untilReset / Math.max(1, Math.floor(remaining / shardCount)));
}
