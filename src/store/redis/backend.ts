import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import type { Backend, Commit, Row } from '../backend.js';
import { DOCUMENT_PREFIX } from '../documents.js';
import { createKeySet } from '../key-set.js';
import { MARKER_KEY } from '../marker.js';
import type { Scored } from '../types.js';
import { parseAddress } from './address.js';
import { connect } from './connection.js';
import { commitCommand, countCommand, PREFIX, rangeCommand } from './scripts.js';
import { warningsFrom } from './warnings.js';

/** Fails wherever a real commit would: without scripts, on a full or read-only server, or on a cluster. */
const PING: Commit = {
  expected: new Map(),
  writes: new Map([['ping', '{}']]),
  removed: [{ index: 'ping', member: 'ping', score: 0 }],
  added: [],
};

export async function openRedis(text: string, { timeoutMs }: { timeoutMs?: number }): Promise<Backend> {
  const { url, location } = parseAddress(text);
  const connection = await connect(url, timeoutMs).catch((cause) => {
    throw new OperatorError(describeFailure(location, messageOf(cause)));
  });
  const send = <R>(command: string[], options?: { isCommit: boolean }): Promise<R> =>
    connection.call(({ client }) => client.sendCommand<R>(command), options);
  const read: Backend['read'] = (keys) => connection.call((session) => session.read(keys));

  async function* keysWithPrefix(start: string): AsyncIterable<string[]> {
    let cursor = '0';
    do {
      const [next, keys] = await send<[string, string[]]>([
        'SCAN',
        cursor,
        'MATCH',
        `${PREFIX}${start}*`,
        'COUNT',
        '1000',
      ]);
      cursor = next;
      yield keys.map((key) => key.slice(PREFIX.length));
    } while (cursor !== '0');
  }

  return {
    location,
    scansSnapshot: false,
    read,
    commit: async (commit) => (await send<number>(commitCommand(commit), { isCommit: true })) === 1,
    range: async (index, query) => toScored(await send(rangeCommand(index, query))),
    count: (index, range) => send(countCommand(index, range)),
    ping: () => send(commitCommand(PING)).then(() => {}),
    warnings: () => send<string>(['INFO']).then(warningsFrom, () => []),
    async *scan() {
      // SCAN may name a key twice.
      const seen = createKeySet();
      for await (const page of keysWithPrefix(DOCUMENT_PREFIX)) {
        const keys = page.filter((key) => seen.add(key));
        const texts = await read(keys);
        yield keys.flatMap((key, position): Row[] =>
          texts[position] === undefined ? [] : [[key, texts[position]]],
        );
      }
    },
    async clear() {
      for await (const page of keysWithPrefix('')) {
        const keys = page.filter((key) => key !== MARKER_KEY).map((key) => PREFIX + key);
        if (keys.length > 0) await send(['UNLINK', ...keys]);
      }
    },
    onDisconnect: connection.onDisconnect,
    close: connection.close,
  };
}

function toScored(reply: string[]): Scored[] {
  return reply.flatMap((member, position) =>
    position % 2 ? [] : { member, score: Number(reply[position + 1]) },
  );
}

/** An answer to AUTH is never quoted, as some servers repeat the arguments of a command that they refuse. */
function describeFailure(location: string, reason: string): string {
  if (/WRONGPASS|\b(NO)?AUTH\b|password/i.test(reason)) {
    return `Redis at ${location} refused the login: check the user name and password in DATABASE_URL.`;
  }
  return `Cannot connect to Redis at ${location} (${reason.split('\n')[0]}): check that it is running and that DATABASE_URL is right, with rediss:// only for TLS.`;
}
