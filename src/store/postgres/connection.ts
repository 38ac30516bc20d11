import pg from 'pg';
import { startDeadline } from '../../base/deadline.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { parseAddress } from '../address.js';
import { StoreError } from '../errors.js';
import { describeFailure } from './failures.js';

const ADDRESS_FORM = {
  server: 'Postgres',
  example: 'postgres://user:password@host:port/database',
  path: /^[^@]*$/,
};
/** Free plans allow about twenty. */
const MOST_CONNECTIONS = 4;
/** A database that has gone to sleep wakes within this time. */
const CONNECT_WITHIN = 5 * SECOND;

/** What `psql` tries for each sslmode, in order. `pg` by itself never tries a second way. */
const SSL_ATTEMPTS = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'prefer']],
  ['prefer', ['prefer', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
  // Only `pg` has this mode, so a host that uses `pg` itself may have set it in PGSSLMODE.
  ['no-verify', ['require']],
]);

type Query = <Row extends pg.QueryResultRow>(
  text: string,
  values?: unknown[],
  onResend?: () => void,
) => Promise<Row[]>;

export interface Connection {
  readonly location: string;
  /** Sends the statement again if its connection turns out to be cut. Only a commit gives `onResend`. */
  readonly query: Query;
  /** Keeps one connection until `release`, which closes it and so ends its transaction. */
  reserve(): Promise<{ query: Query; release(): void }>;
  close(): Promise<void>;
}

/** Nothing here keeps state in a session, so a pooler may give each statement another one. */
export async function connect(address: string, timeoutMs?: number): Promise<Connection> {
  const { url, location } = parseAddress(address, ADDRESS_FORM);
  const pool = await openPool(url, location);
  // The driver's errors are not passed on, because they can hold the password or the statement's data.
  const failure = (error: unknown, mayHaveCommitted = false) =>
    new StoreError(describeFailure(location, error), { mayHaveCommitted });
  const fail = (error: unknown) => Promise.reject(failure(error));

  function send(client: pg.PoolClient, text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return new Promise((resolve, reject) => {
      const cancel = startDeadline(() => reject(new NoAnswer('it did not answer in time')), timeoutMs);
      client.query(text, values).then(resolve, reject).finally(cancel);
    });
  }

  return {
    location,
    async query(text, values, onResend) {
      // Every connection in the pool may have been cut, so the last try is on a new one.
      for (let triesLeft = MOST_CONNECTIONS; ; triesLeft--) {
        const client = await pool.connect().catch(fail);
        try {
          const { rows } = await send(client, text, values);
          client.release();
          return rows;
        } catch (error) {
          client.release(true);
          if (isRefusal(error)) throw failure(error);
          if (error instanceof NoAnswer || triesLeft === 0) throw failure(error, onResend !== undefined);
          onResend?.();
        }
      }
    },
    async reserve() {
      const client = await pool.connect().catch(fail);
      return {
        query: (text, values) => send(client, text, values).then(({ rows }) => rows, fail),
        release: () => client.release(true),
      };
    },
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}

class NoAnswer extends Error {}

/** True if the server undid the statement. The codes of classes 08 and 57P say only that the connection is ending. */
function isRefusal(error: unknown): boolean {
  return error instanceof pg.DatabaseError && !/^(08|57P)/.test(error.code ?? '');
}

async function openPool(url: URL, location: string): Promise<pg.Pool> {
  if (/^%5BYOUR-PASSWORD%5D$/i.test(url.password)) {
    throw new OperatorError(
      "DATABASE_URL still holds [YOUR-PASSWORD]: put the database's password in its place.",
    );
  }
  let lastError: unknown;
  for (const connectionString of addressesToTry(url)) {
    const pool = new pg.Pool({
      connectionString,
      max: MOST_CONNECTIONS,
      connectionTimeoutMillis: CONNECT_WITHIN,
      // A router may forget a connection that is idle for longer, and tell neither end.
      idleTimeoutMillis: MINUTE,
      allowExitOnIdle: true,
      enableChannelBinding: url.searchParams.get('channel_binding') !== 'disable',
      fallback_application_name: 'rps-bot',
    });
    // The pool replaces a connection that is cut, but an error without a listener would end the process.
    pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    try {
      (await pool.connect()).release();
      return pool;
    } catch (error) {
      lastError = error;
      if (!/SSL|pg_hba/.test(messageOf(error))) break;
    }
  }
  throw new OperatorError(describeFailure(location, lastError));
}

function addressesToTry(address: URL): string[] {
  const url = new URL(address);
  const options = url.searchParams;
  // This names the authorities that Node trusts anyway, and `pg` would look for a file of that name.
  const trustsSystem = options.get('sslrootcert') === 'system';
  if (trustsSystem) options.delete('sslrootcert');
  const byDefault = options.get('ssl') === 'true' ? 'require' : process.env.PGSSLMODE || 'prefer';
  const attempts = SSL_ATTEMPTS.get(trustsSystem ? 'verify-full' : (options.get('sslmode') ?? byDefault));
  if (!attempts) {
    throw new OperatorError(
      `The sslmode in DATABASE_URL or PGSSLMODE must be one of ${[...SSL_ATTEMPTS.keys()].join(', ')}.`,
    );
  }
  // Without this, `pg` verifies the certificate under every mode, which `psql` does not.
  options.set('uselibpqcompat', 'true');
  return attempts.map((mode) => {
    options.set('sslmode', mode);
    return url.href;
  });
}
