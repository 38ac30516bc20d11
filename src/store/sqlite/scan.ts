import { type Row, UNREADABLE } from '../backend.js';
import { MARKER_KEY } from '../marker.js';
import { type Database, retryWhileLocked, unlessCorrupt } from './database.js';

const ROWS_PER_PAGE = 500;
const COLUMNS = 'rowid, CAST(key AS TEXT) AS key, CAST(value AS TEXT) AS value';

interface Found {
  readonly rowid: number;
  readonly key: string | null;
  readonly value: string | null;
}

/**
 * Reads in one transaction, which sees one moment and holds up no writer. Around a corrupt page it asks for one
 * row at a time, so that only the rows on that page are lost. Those come last, as UNREADABLE.
 */
export async function* scanDocuments(database: Database): AsyncIterable<Row[]> {
  const page = database.prepare(`SELECT ${COLUMNS} FROM documents WHERE rowid > ? ORDER BY rowid LIMIT ?`);
  const single = database.prepare(`SELECT ${COLUMNS} FROM documents WHERE rowid = ?`);
  const failed = new Set<number>();
  let highest: number | undefined;

  function readOneByOne(after: number): Found[] {
    return Array.from({ length: ROWS_PER_PAGE }, (_, step) => after + step + 1).flatMap((rowid) => {
      const row = unlessCorrupt(() => single.get(rowid), UNREADABLE);
      if (row === UNREADABLE) failed.add(rowid);
      return row === UNREADABLE ? [] : (row ?? []);
    });
  }

  database.exec('BEGIN');
  try {
    for (let last = 0; last <= (highest ?? Infinity); ) {
      const whole = await retryWhileLocked(() =>
        unlessCorrupt(() => page.all(last, ROWS_PER_PAGE), undefined),
      );
      if (whole?.length === 0) break;
      if (!whole) highest ??= await retryWhileLocked(() => highestRowid(database));
      const rows: Found[] = whole ?? (await retryWhileLocked(() => readOneByOne(last)));
      last = whole ? whole.at(-1).rowid : last + ROWS_PER_PAGE;
      yield rows.flatMap(({ key, value }): Row[] => (key === MARKER_KEY ? [] : [[key ?? '', value ?? '']]));
    }
    if (failed.size > 0) yield await retryWhileLocked(() => nameRows(database, failed));
  } finally {
    if (database.isTransaction) database.exec('ROLLBACK');
  }
}

function highestRowid(database: Database): number {
  const select = database.prepare('SELECT rowid FROM documents ORDER BY rowid DESC LIMIT 1');
  let highest: number = unlessCorrupt(() => select.get()?.rowid, undefined) ?? 0;
  if (highest === 0) visitKeys(database, (_, rowid) => (highest = Math.max(highest, rowid)));
  return highest;
}

function nameRows(database: Database, rowids: ReadonlySet<number>): Row[] {
  const keys = new Set<string>();
  const sawAll = visitKeys(
    database,
    (key, rowid) => rowids.has(rowid) && key !== MARKER_KEY && keys.add(key),
  );
  if (!sawAll) keys.add('any document whose key is also on a corrupt page');
  return [...keys].map((key) => [key, UNREADABLE]);
}

/** SQLite's index of the keys has pages of its own. If one of those is corrupt, it is read from both ends. */
function visitKeys(database: Database, visit: (key: string, rowid: number) => unknown): boolean {
  const walk = (order: string) => {
    const select = database.prepare(`SELECT key, rowid FROM documents ORDER BY key ${order}`);
    for (const { key, rowid } of select.iterate()) visit(key, rowid);
    return true;
  };
  return ['ASC', 'DESC'].some((order) => unlessCorrupt(() => walk(order), false));
}
