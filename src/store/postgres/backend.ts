import { inBatches } from '../../base/batch.js';
import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { type BackendOptions, type Commit, type FullBackend, readTogether, type Texts } from '../backend.js';
import { noDataAt, StoreError } from '../errors.js';
import { MARKER_KEY } from '../marker.js';
import { SHALLOW_OFFSET, skipByTallies, type Tally } from '../tallies.js';
import type { RangeQuery, Scored, ScoreRange } from '../types.js';
import { type Connection, connect } from './connection.js';
import { CREATE_SCHEMA } from './schema.js';

const IN_RANGE = 'name = $1 AND score BETWEEN $2 AND $3';
/** The subqueries hide the numbers. Knowing them, a planner whose statistics lag behind sorts the whole range. */
const PAGE = 'LIMIT (SELECT $4::bigint) OFFSET (SELECT $5::bigint)';
/** It changes nothing, but fails for a user who may not add and remove rows. */
const PING = ['documents', 'entries', 'tallies']
  .map((name) => `rps_bot.${name}`)
  .map((table) => `INSERT INTO ${table} SELECT * FROM ${table} WHERE false; DELETE FROM ${table} WHERE false`)
  .concat(`UPDATE rps_bot.documents SET value = value WHERE key = '${MARKER_KEY}'`)
  .join(';');

type Document = { key: string; value: string };

export async function openPostgres(
  address: string,
  { create = true, timeoutMs }: BackendOptions,
): Promise<FullBackend> {
  const connection = await connect(address, timeoutMs);
  try {
    const [found] = await connection.query(
      "SELECT to_regproc('rps_bot.apply_commits') AS name, getdatabaseencoding() AS encoding",
    );
    // SQL_ASCII stores any bytes as they come.
    if (!['UTF8', 'SQL_ASCII'].includes(found?.encoding)) {
      throw new OperatorError(
        `Postgres at ${connection.location} has the encoding ${found?.encoding}, which cannot hold every player's name: set DATABASE_URL to a database created with ENCODING 'UTF8'.`,
      );
    }
    if (!found?.name && !create) throw noDataAt(connection.location);
    if (!found?.name) await connection.query(CREATE_SCHEMA);
    return createBackend(connection);
  } catch (error) {
    await connection.close();
    throw new OperatorError(messageOf(error));
  }
}

function createBackend(connection: Connection): FullBackend {
  const { location, query, close } = connection;

  async function read(keys: string[]): Promise<(string | undefined)[]> {
    const rows = await query<Document>('SELECT key, value FROM rps_bot.documents WHERE key = ANY($1)', [
      keys,
    ]);
    const texts = new Map(rows.map(({ key, value }) => [key, value]));
    return keys.map((key) => texts.get(key));
  }

  /** The commits that arrive while one is on its way share the next round trip, and its wait for the disk. */
  const applyTogether = inBatches(async (_, commits: readonly Commit[]) => {
    const statement = 'SELECT rps_bot.apply_commits($1) AS applied';
    const { rows, wasResent } = await connection.commit(statement, [toJson(commits)]);
    return rows.map(({ applied }) => ({ applied, wasResent }));
  });

  async function commit(change: Commit): Promise<boolean> {
    const { applied, wasResent } = await applyTogether('', change);
    if (applied || !wasResent) return applied;
    // It may have met its own first try, and to run the change again would then count it twice.
    throw new StoreError(`The connection to Postgres at ${location} was cut during a commit.`, {
      mayHaveCommitted: true,
    });
  }

  async function range(index: string, wanted: RangeQuery): Promise<Scored[]> {
    const order = wanted.descending ? 'DESC' : 'ASC';
    const tallies = `SELECT json_agg(ARRAY[score, members] ORDER BY score ${order}) AS list
      FROM rps_bot.tallies WHERE ${IN_RANGE}`;
    const isDeep = (wanted.offset ?? 0) > SHALLOW_OFFSET;
    const [row] = isDeep ? await query<{ list: Tally[] | null }>(tallies, [index, ...bounds(wanted)]) : [];
    const page = skipByTallies(wanted, row?.list ?? []);
    const rows = await query<{ member: string; score: string }>(
      `SELECT member, score FROM rps_bot.entries WHERE ${IN_RANGE}
       ORDER BY score ${order}, member ${order} ${PAGE}`,
      [index, ...bounds(page), page.limit, page.offset],
    );
    return rows.map(({ member, score }) => ({ member, score: Number(score) }));
  }

  return {
    location,
    sleepsWhenIdle: true,
    scansSnapshot: true,
    read: readTogether(read),
    commit,
    range,
    async count(index, scores) {
      const [row] = await query(
        `SELECT coalesce((SELECT sum(members) FROM rps_bot.tallies WHERE ${IN_RANGE}),
                         (SELECT count(*) FROM rps_bot.entries WHERE ${IN_RANGE})) AS total`,
        [index, ...bounds(scores)],
      );
      return Number(row?.total);
    },
    async membersFrom(index, first, limit) {
      const rows = await query<{ member: string }>(
        `SELECT member FROM rps_bot.entries WHERE name = $1 AND score = $2 AND member >= $3 ORDER BY member ${PAGE}`,
        [index, 0, first, limit, 0],
      );
      return rows.map(({ member }) => member);
    },
    async scoreOf(index, member, expected) {
      const values = [index, ...bounds({ min: expected, max: expected }), member];
      const [row] = await query(
        `SELECT score FROM rps_bot.entries WHERE ${IN_RANGE} AND member = $4 LIMIT 1`,
        values,
      );
      return row && Number(row.score);
    },
    ping: async () => void (await query(PING)),
    async *scan() {
      const all = `SELECT key, value FROM rps_bot.documents WHERE key <> '${MARKER_KEY}'`;
      for await (const rows of connection.pages<Document>(all))
        yield rows.map(({ key, value }) => [key, value]);
    },
    async clear() {
      await query(
        `TRUNCATE rps_bot.entries, rps_bot.tallies; DELETE FROM rps_bot.documents WHERE key <> '${MARKER_KEY}'`,
      );
    },
    explain: ({ message }) => message,
    close,
  };
}

function bounds({ min = -Infinity, max = Infinity }: ScoreRange): [number, number] {
  // A bigint column takes neither a fraction nor Infinity, and every score is a safe integer.
  const within = (score: number) => Math.min(Math.max(score, -(2 ** 53)), 2 ** 53);
  return [within(Math.ceil(min)), within(Math.floor(max))];
}

function toJson(commits: readonly Commit[]): string {
  const byKey = (texts: Texts) => Object.fromEntries([...texts].map(([key, text]) => [key, text ?? null]));
  return JSON.stringify(
    commits.map((commit) => ({ ...commit, expected: byKey(commit.expected), writes: byKey(commit.writes) })),
  );
}
