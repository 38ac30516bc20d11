import { isIP } from 'node:net';
import { createClient, type RedisClientType } from '@redis/client';
import { startDeadline } from '../../base/deadline.js';
import { messageOf } from '../../base/message-of.js';
import { StoreError } from '../errors.js';

const CONNECT_MS = 5000;

export interface Connection {
  /** Sends once, and never again: a commit whose answer was lost may have landed. */
  call<R>(send: (client: RedisClientType) => Promise<R>, options?: { isCommit?: boolean }): Promise<R>;
  onDisconnect(listener: (error: Error) => void): void;
  close(): Promise<void>;
}

/** A lost connection is reopened by the next call, so that nothing is sent or queued while there is no work. */
export async function connect(url: URL, timeoutMs?: number): Promise<Connection> {
  const listeners: ((error: Error) => void)[] = [];
  const unfinished = new Set<Promise<unknown>>();
  let current: { client: RedisClientType; ready: Promise<RedisClientType> } | undefined;
  let closed = false;

  function getClient(): Promise<RedisClientType> {
    if (closed) return Promise.reject(new Error('the store is closed'));
    if (current) return current.ready;
    // An error without a listener would end the process.
    const client = newClient(url).on('error', () => {});
    const ready = handshake(client).then(
      () =>
        client.once('error', (cause) => {
          drop(client);
          for (const listener of listeners) listener(new StoreError(messageOf(cause), { cause }));
        }),
      (error) => {
        drop(client);
        throw error;
      },
    );
    current = { client, ready };
    return ready;
  }

  function drop(client: RedisClientType): void {
    if (current?.client === client) current = undefined;
    if (client.isOpen) client.destroy();
  }

  async function callOnce<R>(send: (client: RedisClientType) => Promise<R>, isCommit: boolean): Promise<R> {
    const deadline = rejectAfter(timeoutMs);
    let sentOn: RedisClientType | undefined;
    try {
      const client = await Promise.race([getClient(), deadline.promise]);
      if (!client.isReady) throw new Error('the connection was lost');
      sentOn = client;
      return await Promise.race([send(client), deadline.promise]);
    } catch (cause) {
      // On a connection that still stands, the error is the server's own answer, so nothing was written.
      const unanswered = sentOn !== undefined && (cause instanceof NoAnswer || !sentOn.isReady);
      // Reconnect, so that calls do not pile up at a frozen server, or keep going to a demoted primary.
      if (sentOn && (unanswered || messageOf(cause).includes('READONLY'))) drop(sentOn);
      throw new StoreError(messageOf(cause), { cause, mayHaveCommitted: isCommit && unanswered });
    } finally {
      deadline.cancel();
    }
  }

  await getClient();
  return {
    call(send, { isCommit = false } = {}) {
      const result = callOnce(send, isCommit).finally(() => unfinished.delete(result));
      unfinished.add(result);
      return result;
    },
    onDisconnect: (listener) => listeners.push(listener),
    async close() {
      closed = true;
      await Promise.allSettled(unfinished);
      if (current) drop(current.client);
    },
  };
}

function newClient(url: URL): RedisClientType {
  const socket = { reconnectStrategy: false, connectTimeout: CONNECT_MS } as const;
  // Hosts that serve many databases from one address choose by this name, which Node does not send unasked.
  const servername = isIP(url.hostname.replace(/[[\]]/g, '')) ? undefined : url.hostname;
  return createClient({
    url: url.href,
    socket: url.protocol === 'rediss:' ? { ...socket, tls: true, servername } : socket,
    disableOfflineQueue: true,
    disableClientInfo: true,
  });
}

async function handshake(client: RedisClientType): Promise<void> {
  const deadline = rejectAfter(CONNECT_MS);
  try {
    // The system accepts connections for a frozen server, so only an answer shows that it is there.
    await Promise.race([client.connect().then(() => client.ping()), deadline.promise]);
  } finally {
    deadline.cancel();
  }
}

class NoAnswer extends Error {}

function rejectAfter(ms: number | undefined): { promise: Promise<never>; cancel(): void } {
  let cancel = () => {};
  const promise = new Promise<never>((_, reject) => {
    cancel = startDeadline(() => reject(new NoAnswer('Redis did not answer in time')), ms);
  });
  return { promise, cancel };
}
