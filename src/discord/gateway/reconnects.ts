/**
 * Works round the faults in how discord.js 14.28 connects to the gateway, through its public options. When a
 * release mends a fault, delete the code that names it.
 *
 * 1. Endless reconnects: a shard tries twice a second for ever, even after its client is destroyed, and
 *    identifies until Discord resets the token.
 * 2. Unreported close: a shard that gives up waiting for READY does not say that its socket closed.
 * 3. Leaked socket: a shard that is destroyed in mid-handshake leaves its socket open, with no error handler.
 * 4. Failed first attempt: it rejects the login, although the shard goes on to try again.
 * 5. Cancelled identify: the throttler lets it through all the same, on the shard's next connection.
 * 6. Dead resume host: a shard keeps trying it, where Discord says to go back to the main gateway.
 */
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type APIGatewaySessionStartLimit,
  type IIdentifyThrottler,
  SimpleIdentifyThrottler,
  SimpleShardingStrategy,
  type WebSocketOptions,
} from 'discord.js';
import type { Logger } from '../../base/logger.js';
import { SECOND } from '../../base/time.js';
import { backOff } from './retries.js';

/** With these two, a shard whose resume host fails or hangs is back on the main gateway within 30 seconds. */
const RESUME_ATTEMPTS = 2;
const HANDSHAKE_TIMEOUT = 8 * SECOND;

/** The WebSocketManager of @discordjs/ws, which discord.js hides behind a class of its own with that name. */
type Manager = Parameters<NonNullable<WebSocketOptions['buildStrategy']>>[0];
type ShardEvent = { shardId: number };

interface Reconnects {
  /** For the client's `ws` option. */
  readonly options: WebSocketOptions;
  /** Lets no shard connect again. Resolves once the client can safely be destroyed. */
  close(): Promise<void>;
}

export function superviseReconnects(log: Logger): Reconnects {
  const closing = new AbortController();
  const events = new EventEmitter();
  /** How often each shard has tried to connect since it was last ready. */
  const attempts = new Map<number, number>();
  const open = new Set<number>();
  const opening = new Set<number>();
  let waitingForLogins: Promise<void> | undefined;

  function buildStrategy(manager: Manager): SimpleShardingStrategy {
    const { retrieveSessionInfo, updateSessionInfo } = manager.options;
    manager.options.handshakeTimeout = HANDSHAKE_TIMEOUT;
    // Endless reconnects: a shard asks for its session before each attempt, so this is where it can be held.
    manager.options.retrieveSessionInfo = (shardId) => {
      if (open.has(shardId)) return retrieveSessionInfo(shardId);
      // Dead resume host: without a session, the shard identifies at the main gateway.
      if ((attempts.get(shardId) ?? 0) >= RESUME_ATTEMPTS) updateSessionInfo(shardId, null);
      const session = retrieveSessionInfo(shardId);
      return waitToConnect(manager, shardId, Boolean(session)).then(
        () => session,
        () => new Promise<never>(() => {}),
      );
    };
    // Unreported close: the shard does drop its session.
    manager.options.updateSessionInfo = (shardId, session) => {
      if (!session) setOpen(shardId, false);
      return updateSessionInfo(shardId, session);
    };
    manager.on('hello', ({ shardId }: ShardEvent) => setOpen(shardId, true));
    manager.on('closed', ({ shardId }: ShardEvent) => setOpen(shardId, false));
    manager.on('ready', ({ shardId }: ShardEvent) => attempts.set(shardId, 0));
    manager.on('resumed', ({ shardId }: ShardEvent) => attempts.set(shardId, 0));
    return new PersistentStrategy(manager);
  }

  /** Rejects once the gateway is closing. */
  async function waitToConnect(manager: Manager, shardId: number, canResume: boolean): Promise<void> {
    const isFirst = !attempts.has(shardId);
    const failures = attempts.get(shardId) ?? 0;
    attempts.set(shardId, failures + 1);
    closing.signal.throwIfAborted();
    if (failures > 0) await backOff(failures, log, { shardId }, closing.signal);
    if (!canResume) {
      waitingForLogins ??= waitIfFewLoginsLeft(manager, !isFirst).finally(() => {
        waitingForLogins = undefined;
      });
      await waitingForLogins;
    }
    closing.signal.throwIfAborted();
    opening.add(shardId);
  }

  async function waitIfFewLoginsLeft(manager: Manager, askAgain: boolean): Promise<void> {
    // If Discord cannot be asked, the attempt that follows finds out why.
    const gateway = await manager.fetchGatewayInformation(askAgain).catch(() => undefined);
    const wait = gateway ? waitBeforeIdentify(gateway.session_start_limit, await manager.getShardCount()) : 0;
    if (wait === 0) return;
    log.warn(
      `The bot has logged in too often today. Waiting ${Math.ceil(wait / SECOND)} s, so that Discord does not reset its token.`,
    );
    await sleep(wait, undefined, { signal: closing.signal });
  }

  function setOpen(shardId: number, isOpen: boolean): void {
    if (isOpen) open.add(shardId);
    else open.delete(shardId);
    opening.delete(shardId);
    events.emit('handshakeEnded');
  }

  return {
    options: { buildStrategy, buildIdentifyThrottler },
    async close() {
      closing.abort();
      // Leaked socket: let every handshake end first.
      while (opening.size > 0) await once(events, 'handshakeEnded');
    },
  };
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

/** Failed first attempt: the login goes on, and the caller waits for READY instead. */
class PersistentStrategy extends SimpleShardingStrategy {
  override async connect(): Promise<void> {
    super.connect().catch(() => {});
  }
}

/** Cancelled identify: look at the signal again after the wait. */
async function buildIdentifyThrottler(manager: Manager): Promise<IIdentifyThrottler> {
  const { session_start_limit: limit } = await manager.fetchGatewayInformation();
  const throttler = new SimpleIdentifyThrottler(limit.max_concurrency);
  return {
    async waitForIdentify(shardId, signal) {
      await throttler.waitForIdentify(shardId, signal);
      signal.throwIfAborted();
    },
  };
}
