import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiRequest, RouteKind } from './state.js';

const CLOUDFLARE_PAGE = '<!DOCTYPE html><title>Access denied | Cloudflare</title><h1>Access denied</h1>';

/** Makes matching requests slow or fail. Any wait comes first, and then the reset or the error status. */
export interface Fault {
  readonly on: RouteKind | readonly RouteKind[] | ((request: ApiRequest) => boolean);
  /** How many requests it affects, one by default. With `Infinity`, it lasts until it is lifted. */
  readonly times?: number;
  /** With `after`, the request takes effect and only its response is delayed or lost. */
  readonly when?: 'before' | 'after';
  readonly delayMs?: number;
  /** Holds the request until this resolves, for a test that orders events without timing them. */
  readonly until?: Promise<unknown>;
  readonly reset?: boolean;
  readonly status?: number;
  readonly code?: number;
  /** The `Retry-After` of a 429, which is 0.05 by default. With `null`, there is none. */
  readonly retryAfterSeconds?: number | null;
  /** The reach of a 429: this bot on this route (the default), the resource whoever calls, or all routes. */
  readonly scope?: 'user' | 'shared' | 'global';
  /** Cloudflare sends the `status`, in place of Discord: the body is an HTML page, and there is no `code`. */
  readonly cloudflare?: boolean;
}

export interface Reply {
  readonly status: number;
  /** An object is sent as JSON, and a string as HTML. */
  readonly body?: object | string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** The faults in force, oldest first, each with the number of requests that it has left to affect. */
export type Faults = Map<Fault, number>;

/** Finds the oldest fault that matches, and counts this request against it. */
export function takeFault(faults: Faults, request: ApiRequest): Fault | undefined {
  for (const [fault, left] of faults) {
    const { on } = fault;
    if (left > 0 && (typeof on === 'function' ? on(request) : [on].flat().includes(request.kind))) {
      if (left === 1) faults.delete(fault);
      else faults.set(fault, left - 1);
      return fault;
    }
  }
  return undefined;
}

/** `apply` makes the request take effect, and returns the normal reply. */
export async function replyUnderFault(fault: Fault, apply: () => Reply): Promise<Reply | 'reset'> {
  const applied = fault.when === 'after' ? apply() : undefined;
  if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
  await fault.until;
  if (fault.reset) return 'reset';
  const { status, code = 0, retryAfterSeconds = 0.05, scope = 'user' } = fault;
  if (status === undefined) return applied ?? apply();
  const limited = status === 429 ? rateLimited(scope, retryAfterSeconds) : undefined;
  if (fault.cloudflare) {
    const wait = limited?.headers?.['retry-after'];
    return { status, headers: wait ? { 'retry-after': wait } : {}, body: CLOUDFLARE_PAGE };
  }
  return limited ?? { status, body: { code, message: `Simulated fault ${code || status}` } };
}

export function rateLimited(scope: NonNullable<Fault['scope']>, retryAfterSeconds: number | null): Reply {
  const global = scope === 'global';
  return {
    status: 429,
    headers: {
      'x-ratelimit-scope': scope,
      ...(retryAfterSeconds !== null && { 'retry-after': String(retryAfterSeconds) }),
      ...(global && { 'x-ratelimit-global': 'true' }),
    },
    body: { message: 'You are being rate limited.', retry_after: retryAfterSeconds ?? undefined, global },
  };
}
