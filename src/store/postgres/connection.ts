import pg from 'pg';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { MINUTE, SECOND } from '../../base/time.js';
import { parseAddress } from '../address.js';
import { StoreError } from '../errors.js';
import { inTime, NoAnswer } from '../in-time.js';
import { describeFailure } from './failures.js';

const ADDRESS_FORM = {
  server: 'Postgres',
  example: 'postgres://user:password@host:port/database',
  path: /^[^@]*$/,
};
/** Free plans allow about twenty. */
const MOST_CONNECTIONS = 4;
const ROWS_PER_PAGE = 500;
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

export interface Connection {
  readonly location: string;
  /** Sends the statement again if its connection turns out to be cut. */
  query<Row extends pg.QueryResultRow>(text: string, values?: unknown[]): Promise<Row[]>;
  /** As `query`, for a statement whose first try may have landed. */
  commit(text: string, values: unknown[]): Promise<{ rows: pg.QueryResultRow[]; wasResent: boolean }>;
  /** The rows of a query, which all come from one moment. */
  pages<Row extends pg.QueryResultRow>(text: string): AsyncIterable<Row[]>;
  close(): Promise<void>;
}

/** Nothing here keeps state in a session, so a pooler may give each statement another one. */
export async function connect(address: string, timeoutMs?: number): Promise<Connection> {
  const { url, location } = parseAddress(address, ADDRESS_FORM);
  const pool = await openPool(url, location);
  // The driver's errors are not passed on, because they can hold the password or the statement's data.
  const failure = (error: unknown, mayHaveCommitted = false) =>
    new StoreError(describeFailure(location, error), { mayHaveCommitted });

  async function send(text: string, values: unknown[] | undefined, { isCommit = false } = {}) {
    // Every connection in the pool may have been cut, so the last try is on a new one.
    for (let resends = 0; ; resends++) {
      const wasResent = resends > 0;
      let client: pg.PoolClient | undefined;
      try {
        client = await pool.connect();
        const { rows } = await inTime(client.query(text, values), timeoutMs);
        client.release();
        return { rows, wasResent };
      } catch (error) {
        client?.release(true);
        if (!client || isRefusal(error)) throw failure(error, isCommit && wasResent);
        if (error instanceof NoAnswer || resends === MOST_CONNECTIONS) throw failure(error, isCommit);
      }
    }
  }

  return {
    location,
    query: async (text, values) => (await send(text, values)).rows,
    commit: (text, values) => send(text, values, { isCommit: true }),
    async *pages(text) {
      let client: pg.PoolClient | undefined;
      try {
        client = await pool.connect();
        await inTime(client.query(`BEGIN READ ONLY; DECLARE pages CURSOR FOR ${text}`), timeoutMs);
        for (;;) {
          const { rows } = await inTime(client.query(`FETCH ${ROWS_PER_PAGE} FROM pages`), timeoutMs);
          if (rows.length === 0) return;
          yield rows;
        }
      } catch (error) {
        throw failure(error);
      } finally {
        // This closes the connection, and so ends its transaction.
        client?.release(true);
      }
    },
    close: async () => (pool.ending ? undefined : pool.end()),
  };
}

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
