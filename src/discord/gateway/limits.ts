import { setTimeout as sleep } from 'node:timers/promises';
import type { RESTOptions, ResponseLike } from 'discord.js';
import type { Logger } from '../../base/logger.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { sendRequest } from './workarounds.js';

/** An ordinary rate limit asks for a shorter wait than this, and discord.js is left to wait it out. */
const LONGEST_ORDINARY_WAIT = 10 * SECOND;
/** A call waits for a limit that ends this soon, because an answer may still be in time. Otherwise it fails. */
const LONGEST_DELAY = 2 * SECOND;
const FIRST_BACK_OFF = SECOND / 2;
const LONGEST_BACK_OFF = MINUTE;

const ALL_CALLS = 'all calls';
const ANSWERS = 'answers';

/** Discord has refused calls like this one for now, so it was not sent, or not sent again. */
export class LimitError extends Error {
  override readonly name = 'LimitError';
  constructor(
    readonly reason: string,
    readonly waitMs: number,
  ) {
    super(`${reason} The next try is in ${Math.ceil(waitMs / SECOND)} s.`);
  }
}

/**
 * Handles the refusals that last: long rate limits, those with no stated end, and Cloudflare's blocks. Each is
 * logged once, and no call that falls under it goes out, because refused calls count toward a longer ban.
 */
export interface Limits {
  /** For every REST that should respect these limits. */
  readonly restOptions: Pick<RESTOptions, 'makeRequest' | 'rejectOnRateLimit'>;
  /** Why no player can be answered just now, if a limit is the cause. A limit on one route does not count. */
  problem(): string | undefined;
  /** Throws while such a limit forbids trying again. */
  check(): void;
}

interface Limit {
  readonly reason: string;
  readonly wait: number;
  readonly until: number;
}

export function trackLimits(log: Pick<Logger, 'warn'>, now: () => number = Date.now): Limits {
  /** A limit stays here after its wait until a call gets through, so that the next back-off can be longer. */
  const limits = new Map<string, Limit>();
  const inForce = (...scopes: string[]): Limit | undefined =>
    scopes.map((scope) => limits.get(scope)).find((limit) => limit && limit.until > now());
  const errorFor = ({ reason, until }: Limit): LimitError => new LimitError(reason, until - now());

  const makeRequest: RESTOptions['makeRequest'] = async (url, init) => {
    const route = scopeOf(url);
    const limit = inForce(ALL_CALLS, route);
    if (limit && limit.until - now() > LONGEST_DELAY) throw errorFor(limit);
    if (limit) await sleep(limit.until - now());

    const response = await sendRequest(url, init);
    const limited = readLimitResponse(response, route);
    if (!limited) {
      for (const scope of [ALL_CALLS, route]) if (!inForce(scope)) limits.delete(scope);
      return response;
    }
    await response.arrayBuffer();
    const imposed = impose(limited);
    if (limited.isBlock || imposed.until - now() > LONGEST_DELAY) throw errorFor(imposed);
    return makeRequest(url, init);
  };

  function impose({ scope, reason, retryAfter }: LimitResponse): Limit {
    for (const [old, { until }] of limits) if (until + LONGEST_BACK_OFF < now()) limits.delete(old);
    const last = limits.get(scope);
    // Calls that were already under way bring back the same limit.
    if (last && last.until > now() && (retryAfter ?? 0) <= last.wait) return last;
    const wait = retryAfter ?? Math.min(last ? 2 * last.wait : FIRST_BACK_OFF, LONGEST_BACK_OFF);
    const limit = { reason, wait, until: now() + wait };
    limits.set(scope, limit);
    if (!last || wait > LONGEST_BACK_OFF) log.warn(errorFor(limit).message);
    return limit;
  }

  return {
    restOptions: {
      makeRequest,
      // discord.js also sleeps before a call, when earlier answers said that the route's allowance is used up.
      rejectOnRateLimit: ({ timeToReset }) => timeToReset > LONGEST_ORDINARY_WAIT + SECOND,
    },
    problem: () => (limits.get(ALL_CALLS) ?? inForce(ANSWERS))?.reason,
    check() {
      const limit = inForce(ALL_CALLS, ANSWERS);
      if (limit) throw errorFor(limit);
    },
  };
}

interface LimitResponse {
  readonly scope: string;
  readonly reason: string;
  readonly retryAfter: number | undefined;
  readonly isBlock: boolean;
}

function readLimitResponse({ status, headers }: ResponseLike, route: string): LimitResponse | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const seconds = Number(headers.get('retry-after'));
  const retryAfter = seconds > 0 ? seconds * SECOND : undefined;
  // Discord's own refusals are JSON, and Cloudflare's are web pages.
  if (!headers.get('content-type')?.startsWith('application/json')) {
    const reason = `Cloudflare, in front of Discord, has blocked this host's IP address (${status}), which can be the doing of others who share it.`;
    return { scope: ALL_CALLS, reason, retryAfter, isBlock: true };
  }
  if (status === 403 || (retryAfter && retryAfter <= LONGEST_ORDINARY_WAIT)) return undefined;
  const scope = headers.has('x-ratelimit-global') ? ALL_CALLS : route;
  const what = scope === ALL_CALLS || scope === ANSWERS ? scope : 'one route';
  return { scope, reason: `Discord has put a rate limit on ${what} (429).`, retryAfter, isBlock: false };
}

/** First answers share one limit. Each interaction token has its own, and so has each other route. */
function scopeOf(url: string): string {
  if (url.includes('/interactions/')) return ANSWERS;
  return /\/webhooks\/\d+\/[^/?]+/.exec(url)?.[0] ?? url.replace(/\?.*/, '');
}
