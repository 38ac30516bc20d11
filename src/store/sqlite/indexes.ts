import type { IndexEntry, RangeQuery, Scored, ScoreRange } from '../types.js';
import type { Database } from './database.js';

interface Indexes {
  add(entry: IndexEntry): void;
  remove(entry: IndexEntry): void;
  range(index: string, query: RangeQuery): Scored[];
  count(index: string, range: ScoreRange): number;
}

const IN_RANGE = 'name = ? AND score BETWEEN ? AND ?';

/** Up to here, stepping over entries is quicker than adding up tallies. */
const SHALLOW_OFFSET = 1000;

/**
 * A B-tree cannot count or skip without visiting every row. So a ranked index also keeps a tally of its
 * members at each score, and counts and deep pages visit scores instead of members.
 */
export function prepareIndexes(database: Database): Indexes {
  const insert = database.prepare('INSERT OR IGNORE INTO entries VALUES (?, ?, ?)');
  const erase = database.prepare('DELETE FROM entries WHERE name = ? AND score = ? AND member = ?');
  const tally = database.prepare(
    'INSERT INTO tallies VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET members = members + excluded.members',
  );
  const dropEmptyTally = database.prepare('DELETE FROM tallies WHERE name = ? AND score = ? AND members = 0');
  const countEntries = database.prepare(`SELECT count(*) AS total FROM entries WHERE ${IN_RANGE}`);
  const sumTallies = database.prepare(`SELECT sum(members) AS total FROM tallies WHERE ${IN_RANGE}`);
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
    const { min = -Infinity, max = Infinity, limit, offset = 0 } = query;
    const [forwards, backwards] = query.descending ? [descending, ascending] : [ascending, descending];
    const tallies: [number, number][] =
      offset > SHALLOW_OFFSET ? JSON.parse(forwards.tallies.get(index, min, max).list) : [];
    if (tallies.length === 0) return forwards.page.all(index, min, max, limit, offset);

    let page: Scored[] = [];
    let skip = offset;
    for (const [score, members] of tallies) {
      if (page.length === limit) break;
      if (skip < members) {
        const take = Math.min(limit - page.length, members - skip);
        const behind = members - skip - take;
        // Everyone may share one score, so come at the page from the nearer end.
        page = page.concat(
          skip <= behind
            ? forwards.page.all(index, score, score, take, skip)
            : backwards.page.all(index, score, score, take, behind).reverse(),
        );
      }
      skip = Math.max(0, skip - members);
    }
    return page;
  }

  return {
    add({ index, score, member, ranked }) {
      if (insert.run(index, score, member).changes && ranked) tally.run(index, score, 1);
    },
    remove({ index, score, member, ranked }) {
      if (!erase.run(index, score, member).changes || !ranked) return;
      tally.run(index, score, -1);
      dropEmptyTally.run(index, score);
    },
    range: (index, query) => range(index, query).map(({ member, score }) => ({ member, score })),
    count: (index, { min = -Infinity, max = Infinity }) =>
      sumTallies.get(index, min, max).total ?? countEntries.get(index, min, max).total,
  };
}
