import { setTimeout as sleep } from 'node:timers/promises';
import { Events, GatewayOpcodes, Status } from 'discord.js';
import { startDeadline } from '../../base/deadline.js';
import { SECOND } from '../../base/time.js';
import { type ClientShard, type DiscordClient, listen } from './client.js';

/** A connection slower than this would not get a press answered in time either. */
const LONGEST_ROUND_TRIP = 1.5 * SECOND;
/** A shard that Discord spoke to this recently is not checked, since it may send only two events a second. */
const RECENTLY = SECOND;
const ACK_POLL_INTERVAL = 10;

/** Knows which of a client's shards can receive interactions. */
export interface ShardWatch {
  /** Infinity while the shard is not connected. */
  connectedSince(shardId: number): number;
  allConnected(): boolean;
  /** A dead connection looks open for a minute, until a heartbeat is missed, so call this before a time-out. */
  check(shardId: number): Promise<void>;
}

interface Connected {
  readonly since: number;
  lastHeard: number;
  checking?: Promise<void> | undefined;
}

export function watchShards(client: DiscordClient, now: () => number, signal: AbortSignal): ShardWatch {
  const connected = new Map<number, Connected>();
  const sequences = new Map<number, number>();
  const awaitedAcks = new Map<number, Promise<boolean>>();
  const shards = (): ClientShard[] => [...client.ws.shards.values()];
  const isOpen = ({ status }: ClientShard): boolean =>
    status === Status.Ready || status === Status.WaitingForGuilds;

  function heardFrom(shardId: number): void {
    const state = connected.get(shardId);
    if (state) state.lastHeard = now();
    else connected.set(shardId, { since: now(), lastHeard: now() });
  }

  /** Resolves to false if the connection closes first. Any answer will do, also one to an earlier heartbeat. */
  function sendHeartbeat(shard: ClientShard): Promise<boolean> {
    if (isOpen(shard)) shard.send({ op: GatewayOpcodes.Heartbeat, d: sequences.get(shard.id) ?? null });
    const ack = awaitedAcks.get(shard.id) ?? nextAck(shard).finally(() => awaitedAcks.delete(shard.id));
    awaitedAcks.set(shard.id, ack);
    return ack;
  }

  /**
   * discord.js has no event for the answer to a heartbeat, but it does set `ping`. It measures that from its
   * own last heartbeat and not from ours, so the earlier value is put back.
   */
  async function nextAck(shard: ClientShard): Promise<boolean> {
    const { ping } = shard;
    while (shard.ping === ping && isOpen(shard) && !signal.aborted) await sleep(ACK_POLL_INTERVAL);
    const answered = shard.ping !== ping;
    shard.ping = ping;
    return answered;
  }

  /** A slow answer counts the shard as lost, and as connected anew when it does arrive. */
  function checkNow(shard: ClientShard, state: Connected): Promise<void> {
    return new Promise((resolve) => {
      const giveUp = (): void => {
        if (connected.get(shard.id) === state) connected.delete(shard.id);
        resolve();
      };
      const cancel = startDeadline(giveUp, LONGEST_ROUND_TRIP);
      void sendHeartbeat(shard).then((answered) => {
        cancel();
        state.checking = undefined;
        if (!answered) return giveUp();
        heardFrom(shard.id);
        resolve();
      });
    });
  }

  for (const shard of shards().filter(isOpen)) heardFrom(shard.id);
  listen(client, Events.Raw, signal, ({ s: sequence }: { s: number }, shardId: number) => {
    sequences.set(shardId, sequence);
    heardFrom(shardId);
  });
  listen(client, Events.ShardReconnecting, signal, (shardId: number) => connected.delete(shardId));
  listen(client, Events.ShardDisconnect, signal, (_: unknown, shardId: number) => connected.delete(shardId));

  return {
    connectedSince: (shardId) => connected.get(shardId)?.since ?? Infinity,
    allConnected: () => connected.size > 0 && shards().every(({ id }) => connected.has(id)),
    async check(shardId) {
      const state = connected.get(shardId);
      if (!state || now() - state.lastHeard < RECENTLY) return;
      const shard = shards().find(({ id }) => id === shardId);
      if (shard) state.checking ??= checkNow(shard, state);
      await state.checking;
    },
  };
}
