import { DefaultRestOptions, type RESTOptions, type ResponseLike } from 'discord.js';
import { codeOf } from '../../base/code-of.js';
import type { Logger } from '../../base/logger.js';
import { MINUTE, SECOND } from '../../base/time.js';

/** discord.js sleeps through any rate limit in silence, even one of hours. It is left only those up to this long. */
const LONGEST_ORDINARY_WAIT = 10 * SECOND;
/** A pause with no stated end starts at this length, and doubles at each refusal. */
const FIRST_PAUSE = SECOND / 2;
const LONGEST_PAUSE = MINUTE;

/** Discord has refused this call for now, or it was not sent because the whole bot is paused. */
export class LimitError extends Error {
  override readonly name = 'LimitError';
  constructor(
    readonly reason: string,
    readonly waitMs: number,
  ) {
    super(`${reason} The wait is ${Math.ceil(waitMs / SECOND)} s.`);
  }
}

/**
 * A long rate limit fails only the call that met it. A global one, or a block of the host's address, pauses the
 * whole bot, because every call would be refused and refused calls count toward a longer ban.
 */
export interface Limits {
  /** For every REST that should respect the pause. */
  readonly restOptions: Pick<RESTOptions, 'makeRequest' | 'rejectOnRateLimit'>;
  /** Why the whole bot is paused, from the refusal until a call gets through again. */
  whyPaused(): string | undefined;
}

export function trackLimits(log: Pick<Logger, 'warn'>, now: () => number = Date.now): Limits {
  let pause: { reason: string; length: number; until: number } | undefined;

  function pauseAllCalls(reason: string, retryAfter: number | undefined): LimitError {
    // Calls that were already under way bring back the same refusal.
    if (pause && pause.until > now() && !retryAfter) return new LimitError(reason, pause.until - now());
    const length = retryAfter ?? Math.min(pause ? 2 * pause.length : FIRST_PAUSE, LONGEST_PAUSE);
    const error = new LimitError(reason, length);
    if (!pause || length > pause.length + LONGEST_PAUSE) log.warn(error.message);
    pause = { reason, length, until: now() + length };
    return error;
  }

  /** Gives undefined for a refusal that discord.js can be left to handle. */
  function readRefusal({ status, headers }: ResponseLike): LimitError | undefined {
    const retryAfter = Number(headers.get('retry-after')) * SECOND || undefined;
    // Discord's own refusals are JSON, and Cloudflare's are web pages.
    if (!headers.get('content-type')?.startsWith('application/json')) {
      const reason = `Cloudflare, in front of Discord, has blocked this host's IP address (${status}), which can be the doing of others who share it.`;
      return pauseAllCalls(reason, retryAfter);
    }
    if (status === 403 || (retryAfter && retryAfter <= LONGEST_ORDINARY_WAIT)) return undefined;
    if (headers.get('x-ratelimit-scope') === 'global' || headers.has('x-ratelimit-global')) {
      return pauseAllCalls('Discord has put a rate limit on all calls (429).', retryAfter);
    }
    const wait = retryAfter ?? LONGEST_ORDINARY_WAIT;
    const error = new LimitError('Discord has put a rate limit on one route (429).', wait);
    log.warn(error.message);
    return error;
  }

  const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
    if (pause && pause.until > now()) throw new LimitError(pause.reason, pause.until - now());
    const response = await DefaultRestOptions.makeRequest(url, init).catch(reportCloseAsReset);
    const refusal = response.status === 429 || response.status === 403 ? readRefusal(response) : undefined;
    if (pause && pause.until <= now()) pause = undefined;
    if (!refusal) return response;
    // The connection is not free for another call until the body has been read.
    await response.arrayBuffer();
    throw refusal;
  };

  return {
    restOptions: {
      makeRequest,
      // discord.js also sleeps before a call, when earlier answers said that the route's allowance is used up.
      rejectOnRateLimit: ({ timeToReset }) => timeToReset > LONGEST_ORDINARY_WAIT + SECOND,
    },
    whyPaused: () => pause?.reason,
  };
}

/** discord.js retries a call after a reset, but not if Discord had just closed the idle connection. */
function reportCloseAsReset(error: Error): never {
  if (!['UND_ERR_SOCKET', 'EPIPE'].includes(codeOf(error) ?? codeOf(error.cause) ?? '')) throw error;
  throw Object.assign(new Error('Discord closed the connection.', { cause: error }), { code: 'ECONNRESET' });
}
