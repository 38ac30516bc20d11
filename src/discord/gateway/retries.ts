import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordAPIError, DiscordjsError, DiscordjsErrorCodes, GatewayCloseCodes } from 'discord.js';
import { ZodError } from 'zod';
import type { Logger } from '../../base/logger.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { SECOND } from '../../base/time.js';
import { LimitError } from './limits.js';

const LONGEST_BACK_OFF = 30 * SECOND;

/** Tries until Discord can be reached. A fault that no retry can mend is thrown as an OperatorError. */
export async function withRetries<T>(
  attempt: () => Promise<T>,
  log: Logger,
  signal?: AbortSignal,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      const hopeless = asOperatorError(error);
      if (hopeless) throw hopeless;
      // A limit was logged when it began.
      if (error instanceof LimitError) await sleep(error.waitMs, undefined, { signal });
      else await backOff(failures, log, { reason: messageOf(error) }, signal);
    }
  }
}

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

export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** Explains a fault that only the operator can mend, and gives undefined for one that may pass by itself. */
export function asOperatorError(error: unknown): OperatorError | undefined {
  if (error instanceof OperatorError) return error;
  if (error instanceof DiscordjsError && error.code === DiscordjsErrorCodes.TokenInvalid) return badToken();
  if (error instanceof ZodError) {
    return new OperatorError(
      "The answer from DISCORD_API_URL is not one of Discord's API: correct that setting, or unset it.",
    );
  }
  if (!(error instanceof DiscordAPIError)) return undefined;
  if (error.status === 401) return badToken();
  const reason = error.message.replaceAll('\n', ' ');
  return new OperatorError(
    `Discord refused to set the bot up (${error.status}, ${reason}): check DISCORD_TOKEN, and DISCORD_API_URL if it is set.`,
  );
}

export function fatalClose(code: number): OperatorError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  if (code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired) {
    return new OperatorError(
      `Discord refused the bot's shards (close code ${code}): raise RPS_SHARD_COUNT, or unset it and restart.`,
    );
  }
  return new OperatorError(
    `Discord closed the connection for good (close code ${code}): upgrade the bot and restart it.`,
  );
}

function badToken(): OperatorError {
  return new OperatorError(
    'Discord does not accept DISCORD_TOKEN: press Reset Token under Bot in the Developer Portal, and set the new one.',
  );
}
