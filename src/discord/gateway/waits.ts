import { setTimeout as sleep } from 'node:timers/promises';
import type { APIGatewaySessionStartLimit } from 'discord.js';
import type { Logger } from '../../base/logger.js';
import { SECOND } from '../../base/time.js';

const LONGEST_BACK_OFF = 30 * SECOND;

export async function backOff(
  failures: number,
  log: Logger,
  details: object,
  signal?: AbortSignal,
): Promise<void> {
  const wait = Math.min(SECOND * 2 ** (failures - 1), LONGEST_BACK_OFF);
  log.warn(details, `Discord cannot be reached. Trying again in ${wait / SECOND} s.`);
  await sleep(wait, undefined, { signal });
}

/**
 * Discord resets the token of a bot that uses up its day's logins, as one in a crash loop would. Once half
 * are gone, the rest are spread over what is left of the day. The count is Discord's, so a crash loses nothing.
 */
export function waitBeforeIdentify(limit: APIGatewaySessionStartLimit, shardCount: number): number {
  const { total, remaining, reset_after: untilReset } = limit;
  if (remaining >= total / 2) return 0;
  return Math.ceil(untilReset / Math.max(1, Math.floor(remaining / shardCount)));
}
