import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiRequest, RouteKind } from './state.js';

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
  /** For a 429. */
  readonly retryAfterSeconds?: number;
}

export interface Reply {
  readonly status: number;
  readonly code?: number;
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Faults {
  /** Returns a function that lifts the fault. */
  add(fault: Fault): () => void;
  /** Finds the oldest fault that matches, and counts this request against its `times`. */
  take(request: ApiRequest): Fault | undefined;
}

export function createFaults(): Faults {
  const active = new Set<{ fault: Fault; left: number }>();
  return {
    add(fault) {
      const entry = { fault, left: fault.times ?? 1 };
      if (entry.left > 0) active.add(entry);
      return () => void active.delete(entry);
    },
    take(request) {
      for (const entry of active) {
        const { on } = entry.fault;
        if (!(typeof on === 'function' ? on(request) : [on].flat().includes(request.kind))) continue;
        entry.left -= 1;
        if (entry.left === 0) active.delete(entry);
        return entry.fault;
      }
      return undefined;
    },
  };
}

/** `apply` makes the request take effect, and returns the normal reply. */
export async function replyUnderFault(fault: Fault, apply: () => Reply): Promise<Reply | 'reset'> {
  const applied = fault.when === 'after' ? apply() : undefined;
  if (fault.delayMs) await sleep(fault.delayMs, undefined, { ref: false });
  await fault.until;
  if (fault.reset) return 'reset';
  const { status, code = 0, retryAfterSeconds = 0.05 } = fault;
  if (status === undefined) return applied ?? apply();
  if (status !== 429) return { status, code, body: { code, message: `Simulated fault ${code || status}` } };
  return {
    status,
    headers: { 'retry-after': String(retryAfterSeconds), 'x-ratelimit-scope': 'user' },
    body: { message: 'You are being rate limited.', retry_after: retryAfterSeconds, global: false },
  };
}
