import { isIP } from 'node:net';
import { createClient, type RedisClientType } from '@redis/client';
import { messageOf } from '../../base/message-of.js';
import { StoreError } from '../errors.js';
import { inTime, NoAnswer } from '../in-time.js';
import { PREFIX } from './scripts.js';

const CONNECT_MS = 5000;

export interface Connection {
  /** Sends once, and never again: a commit whose answer was lost may have landed. */
  call<R>(send: (client: RedisClientType) => Promise<R>, options?: { isCommit?: boolean }): Promise<R>;
  onDisconnect?: (error: Error) => void;
  close(): void;
}

/** A lost connection is reopened by the next call, so that nothing is sent or queued while there is no work. */
export async function connect(url: URL, timeoutMs?: number): Promise<Connection> {
  let current: { client: RedisClientType; ready: Promise<RedisClientType> } | undefined;
  let closed = false;

  function getClient(): Promise<RedisClientType> {
    if (closed) return Promise.reject(new Error('the store is closed'));
    if (current) return current.ready;
    // An error without a listener would end the process.
    const client = newClient(url).on('error', () => {});
    const ready = inTime(handshake(client), CONNECT_MS).then(
      () =>
        client.once('error', (cause) => {
          drop(client);
          connection.onDisconnect?.(new StoreError(messageOf(cause), { cause }));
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

  const connection: Connection = {
    async call(send, { isCommit = false } = {}) {
      let sentOn: RedisClientType | undefined;
      let hasFailed = false;
      const answer = getClient().then((client) => {
        if (hasFailed || !client.isReady) throw new Error('the connection was lost');
        sentOn = client;
        return send(client);
      });
      return inTime(answer, timeoutMs).catch((cause) => {
        hasFailed = true;
        // On a connection that still stands, the error is the server's own answer, so nothing was written.
        const unanswered = sentOn !== undefined && (cause instanceof NoAnswer || !sentOn.isReady);
        // Reconnect, so that calls do not pile up at a frozen server, or keep going to a demoted primary.
        if (sentOn && (unanswered || messageOf(cause).includes('READONLY'))) drop(sentOn);
        throw new StoreError(messageOf(cause), { cause, mayHaveCommitted: isCommit && unanswered });
      });
    },
    close() {
      closed = true;
      if (current) drop(current.client);
    },
  };
  await getClient();
  return connection;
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

/**
 * The system accepts connections for a frozen server, so only an answer shows that it is there. Asking for two keys
 * at once also fails on a cluster, whose node would let a backup scan its own share of the keys as if that were all.
 * Its own word would not do, as some hosts call themselves clusters and yet work.
 */
async function handshake(client: RedisClientType): Promise<void> {
  await client.connect();
  await client.mGet([`${PREFIX}a`, `${PREFIX}b`]);
}
