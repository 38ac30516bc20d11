import { SHALLOW_OFFSET, skipByTallies } from '../tallies.js';
import type { IndexEntry, RangeQuery, Scored, ScoreRange } from '../types.js';
import type { Database } from './database.js';

interface Indexes {
  add(entry: IndexEntry): void;
  remove(entry: IndexEntry): void;
  range(index: string, query: RangeQuery): Scored[];
  count(index: string, range: ScoreRange): number;
  membersFrom(index: string, first: string, limit: number): string[];
  scoreOf(index: string, member: string, expected?: number): number | undefined;
}

const IN_RANGE = 'name = ? AND score BETWEEN ? AND ?';

export function prepareIndexes(database: Database): Indexes {
  const insert = database.prepare('INSERT OR IGNORE INTO entries VALUES (?, ?, ?)');
  const erase = database.prepare('DELETE FROM entries WHERE name = ? AND score = ? AND member = ?');
  const tally = database.prepare(
    'INSERT INTO tallies VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET members = members + 1',
  );
  const untally = database.prepare('UPDATE tallies SET members = members - 1 WHERE name = ? AND score = ?');
  const dropEmptyTally = database.prepare('DELETE FROM tallies WHERE name = ? AND score = ? AND members = 0');
  const countEntries = database.prepare(`SELECT count(*) AS total FROM entries WHERE ${IN_RANGE}`);
  const sumTallies = database.prepare(`SELECT sum(members) AS total FROM tallies WHERE ${IN_RANGE}`);
  const selectMembers = database.prepare(
    'SELECT member FROM entries WHERE name = ? AND score = 0 AND member >= ? ORDER BY member LIMIT ?',
  );
  const selectScore = database.prepare(`SELECT score FROM entries WHERE ${IN_RANGE} AND member = ? LIMIT 1`);
  const selectAt = database.prepare('SELECT score FROM entries WHERE name = ? AND score = ? AND member = ?');
  const [ascending, descending] = [prepareOrder('ASC'), prepareOrder('DESC')];

  function prepareOrder(order: 'ASC' | 'DESC') {
    const page = `ORDER BY score ${order}, member ${order} LIMIT ? OFFSET ?`;
    return {
      page: database.prepare(`SELECT member, score FROM entries WHERE ${IN_RANGE} ${page}`),
      // One JSON text crosses into JavaScript far faster than thousands of rows.
      tallies: database.prepare(
        `SELECT json_group_array(json_array(score, members)) AS list
         FROM (SELECT score, members FROM tallies WHERE ${IN_RANGE} ORDER BY score ${order})`,
      ),
    };
  }

  function range(index: string, query: RangeQuery): Scored[] {
    const { min = -Infinity, max = Infinity, offset = 0 } = query;
    const order = query.descending ? descending : ascending;
    const page = skipByTallies(
      query,
      offset > SHALLOW_OFFSET ? JSON.parse(order.tallies.get(index, min, max).list) : [],
    );
    const rows = order.page.all(index, page.min, page.max, page.limit, page.offset);
    return rows.map(({ member, score }) => ({ member, score }));
  }

  return {
    add({ index, score, member, ranked }) {
      if (insert.run(index, score, member).changes && ranked) tally.run(index, score);
    },
    remove({ index, score, member, ranked }) {
      if (!erase.run(index, score, member).changes || !ranked) return;
      untally.run(index, score);
      dropEmptyTally.run(index, score);
    },
    range,
    membersFrom: (index, first, limit) => selectMembers.all(index, first, limit).map(({ member }) => member),
    // Entries are ordered by score, so only one at a known score is found without stepping through the others.
    scoreOf(index, member, expected) {
      const entry = selectAt.get(index, expected ?? 0, member);
      if (entry || expected !== undefined) return entry?.score;
      return (selectScore.get(index, 1, Infinity, member) ?? selectScore.get(index, -Infinity, -1, member))
        ?.score;
    },
    count: (index, { min = -Infinity, max = Infinity }) =>
      sumTallies.get(index, min, max).total ?? countEntries.get(index, min, max).total,
  };
}
