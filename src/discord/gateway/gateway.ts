import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  GatewayOpcodes,
  type IIdentifyThrottler,
  SimpleIdentifyThrottler,
  SimpleShardingStrategy,
  type WebSocketOptions,
} from 'discord.js';
import type { Logger } from 'pino';
import { startDeadline } from '../../base/deadline.js';
import { SECOND } from '../../base/time.js';
import { waitBeforeIdentify } from './identifies.js';
import { backOff } from './retries.js';

/** A connection slower than this would not get a press answered in time either. */
const LONGEST_ROUND_TRIP = 1.5 * SECOND;

/** discord.js exports this class of @discordjs/ws under no name, since it has one of its own by the same. */
type Manager = Parameters<NonNullable<WebSocketOptions['buildStrategy']>>[0];
type ShardEvent = { shardId: number };

export interface Gateway {
  /** For the client's `ws` option. */
  readonly options: WebSocketOptions;
  /** Sends a heartbeat out of turn, and says whether it was answered. */
  isAlive(shardId: number): Promise<boolean>;
  /** Lets no shard connect again. Resolves once the client can safely be destroyed. */
  close(): Promise<void>;
}

/**
 * Left alone, a shard reconnects twice a second for ever, even after its client is destroyed or its login has
 * failed, and identifies until the token is reset. It asks for its session before each attempt, so it is held there.
 */
export function superviseGateway(shardCount: number, log: Logger, onAck: (shardId: number) => void): Gateway {
  const closing = new AbortController();
  const events = new EventEmitter().setMaxListeners(0);
  /** Each shard's attempts since it was last ready. */
  const attempts = new Map<number, number>();
  const open = new Set<number>();
  const opening = new Set<number>();
  let manager: Manager | undefined;
  let rationing: Promise<void> | undefined;

  function buildStrategy(built: Manager): SimpleShardingStrategy {
    manager = built;
    const { retrieveSessionInfo, updateSessionInfo } = built.options;
    built.options.updateSessionInfo = (shardId, session) => {
      // A shard that gives up while it waits to be ready does not report its socket closed.
      if (!session) settle(shardId, false);
      return updateSessionInfo(shardId, session);
    };
    built.options.retrieveSessionInfo = (shardId) => {
      const session = retrieveSessionInfo(shardId);
      if (open.has(shardId)) return session;
      return awaitTurn(built, shardId, Boolean(session)).then(
        () => session,
        () => new Promise<never>(() => {}),
      );
    };
    built.on('hello', ({ shardId }: ShardEvent) => settle(shardId, true));
    built.on('closed', ({ shardId }: ShardEvent) => settle(shardId, false));
    built.on('ready', ({ shardId }: ShardEvent) => attempts.set(shardId, 0));
    built.on('resumed', ({ shardId }: ShardEvent) => attempts.set(shardId, 0));
    built.on('heartbeat', ({ shardId }: ShardEvent) => {
      events.emit(`ack ${shardId}`);
      onAck(shardId);
    });
    return new PersistentStrategy(built);
  }

  async function awaitTurn(manager: Manager, shardId: number, canResume: boolean): Promise<void> {
    const isFirst = !attempts.has(shardId);
    const failures = attempts.get(shardId) ?? 0;
    attempts.set(shardId, failures + 1);
    if (failures > 0 && !closing.signal.aborted)
      await backOff(failures, log.child({ shardId }), closing.signal);
    if (!canResume && !closing.signal.aborted) {
      rationing ??= ration(manager, !isFirst).finally(() => {
        rationing = undefined;
      });
      await rationing;
    }
    closing.signal.throwIfAborted();
    opening.add(shardId);
  }

  async function ration(manager: Manager, askAgain: boolean): Promise<void> {
    // If Discord cannot be asked, the attempt that follows finds out why.
    const gateway = await manager.fetchGatewayInformation(askAgain).catch(() => undefined);
    const wait = gateway ? waitBeforeIdentify(gateway.session_start_limit, shardCount) : 0;
    if (wait === 0) return;
    log.warn(
      `The bot has logged in too often today. Waiting ${Math.ceil(wait / SECOND)} s, so that Discord does not reset its token.`,
    );
    await sleep(wait, undefined, { signal: closing.signal });
  }

  function settle(shardId: number, isOpen: boolean): void {
    if (isOpen) open.add(shardId);
    else open.delete(shardId);
    opening.delete(shardId);
    events.emit('settled');
  }

  async function isAlive(shardId: number): Promise<boolean> {
    if (!manager || !open.has(shardId)) return false;
    const late = new AbortController();
    const cancel = startDeadline(() => late.abort(), LONGEST_ROUND_TRIP);
    try {
      const session = await manager.options.retrieveSessionInfo(shardId);
      await Promise.all([
        once(events, `ack ${shardId}`, { signal: late.signal }),
        manager.send(shardId, { op: GatewayOpcodes.Heartbeat, d: session?.sequence ?? null }),
      ]);
      return true;
    } catch {
      return false;
    } finally {
      cancel();
    }
  }

  return {
    options: { buildStrategy, buildIdentifyThrottler },
    isAlive,
    async close() {
      closing.abort();
      // Destroyed in mid-handshake, a shard leaves its socket open, with nothing to catch its errors.
      while (opening.size > 0) await once(events, 'settled');
    },
  };
}

/** A first attempt that fails is followed by another, like any later one, so it is no reason to fail the login. */
class PersistentStrategy extends SimpleShardingStrategy {
  override async connect(): Promise<void> {
    super.connect().catch(() => {});
  }
}

/** The stock throttler lets a wait that was called off go on to identify, on the shard's next connection. */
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
