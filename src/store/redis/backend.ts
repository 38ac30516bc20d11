import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { parseAddress } from '../address.js';
import { type BackendOptions, type Commit, type FullBackend, readTogether, rowsOf } from '../backend.js';
import { trackKeys } from '../key-set.js';
import { MARKER_KEY } from '../marker.js';
import type { Scored } from '../types.js';
import { connect } from './connection.js';
import { describeFault } from './failures.js';
import { hasBots, subscribeAsBot } from './presence.js';
import { commitCommand, countCommand, INDEX_PREFIX, indexKey, PREFIX, rangeCommand } from './scripts.js';
import { warningsFrom } from './warnings.js';

const ADDRESS_FORM = { server: 'Redis', example: 'redis://user:password@host:port/0', path: /^\/?\d*$/ };

/** Fails wherever a real commit would: without scripts, on a full or read-only server, or on a cluster. */
const PING: Commit = {
  expected: new Map(),
  writes: new Map([['ping', '{}']]),
  removed: [{ index: 'ping', member: 'ping', score: 0 }],
  added: [],
};

export async function openRedis(text: string, { timeoutMs }: BackendOptions): Promise<FullBackend> {
  const { url, location } = parseAddress(text, ADDRESS_FORM);
  const connection = await connect(url, timeoutMs).catch((cause) => {
    throw new OperatorError(
      describeFault(location, cause) ??
        `Cannot connect to Redis at ${location} (${messageOf(cause).split('\n')[0]}): check that it is running and that DATABASE_URL is right, with rediss:// only for TLS.`,
    );
  });
  const send = <R>(command: string[], options?: { isCommit: boolean }): Promise<R> =>
    connection.call((client) => client.sendCommand<R>(command), options);
  const read = async (keys: string[]): Promise<(string | undefined)[]> =>
    (await send<(string | null)[]>(['MGET', ...keys.map((key) => PREFIX + key)])).map(
      (text) => text ?? undefined,
    );
  const warnings = new Set<string>();
  let unsubscribe: (() => void) | undefined;
  let commitsWork = false;

  /** Some hosts and users may not use channels, which is no reason to refuse them a bot or a restore. */
  function warnOfNoChannels(error: unknown): undefined {
    warnings.add(
      `A restore cannot tell whether a bot is using this Redis (${messageOf(error)}): always stop the bot first, or allow this user SUBSCRIBE and PUBSUB.`,
    );
  }

  async function commit(change: Commit): Promise<boolean> {
    const answer = await send<number>(commitCommand(change), { isCommit: true }).catch((error) => {
      commitsWork = false;
      throw error;
    });
    return answer === 1;
  }

  /** Some hosts bill each command inside a script, so once a script has worked, one plain write will do. */
  async function ping(): Promise<void> {
    await send(commitsWork ? ['SET', `${PREFIX}ping`, '{}'] : commitCommand(PING));
    commitsWork = true;
  }

  async function* ownKeys(): AsyncIterable<string[]> {
    const options = ['MATCH', `${PREFIX}*`, 'COUNT', '1000'];
    let cursor = '0';
    do {
      const [next, keys] = await send<[string, string[]]>(['SCAN', cursor, ...options]);
      cursor = next;
      yield keys.map((key) => key.slice(PREFIX.length));
    } while (cursor !== '0');
  }

  return {
    location,
    scansSnapshot: false,
    read: readTogether(read),
    commit,
    range: async (index, query) => toScored(await send(rangeCommand(index, query))),
    count: (index, range) => send(countCommand(index, range)),
    membersFrom: (index, first, limit) =>
      send(['ZRANGEBYLEX', indexKey(index), `[${first}`, '+', 'LIMIT', '0', String(limit)]),
    async scoreOf(index, member, expected) {
      const score = (await connection.call((client) => client.zScore(indexKey(index), member))) ?? undefined;
      return expected === undefined || score === expected ? score : undefined;
    },
    async holdForBot() {
      unsubscribe = await subscribeAsBot(url).catch(warnOfNoChannels);
    },
    holdForRestore: async () => !(await hasBots(connection, url).catch(warnOfNoChannels)),
    ping,
    warnings: async () => [...warnings, ...(await send<string>(['INFO']).then(warningsFrom, () => []))],
    async *scan() {
      // SCAN may name a key twice.
      const isNew = trackKeys();
      for await (const page of ownKeys()) {
        const keys = page.filter((key) => isDocument(key) && isNew(key));
        if (keys.length > 0) yield rowsOf(keys, await read(keys));
      }
    },
    async clear() {
      for await (const page of ownKeys()) {
        const keys = page.filter((key) => key !== MARKER_KEY).map((key) => PREFIX + key);
        if (keys.length > 0) await send(['UNLINK', ...keys]);
      }
    },
    explain: (error) => describeFault(location, error),
    reportTo(events) {
      connection.onDisconnect = (error) => events.emit('outage', error);
    },
    async close() {
      connection.close();
      unsubscribe?.();
    },
  };
}

const isDocument = (key: string): boolean =>
  key !== MARKER_KEY && key !== 'ping' && !key.startsWith(INDEX_PREFIX);

/** Redis lists each member and then its score. */
function toScored(reply: string[]): Scored[] {
  return reply.flatMap((member, position) =>
    position % 2 ? [] : { member, score: Number(reply[position + 1]) },
  );
}
