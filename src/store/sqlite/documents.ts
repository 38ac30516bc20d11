import QuickLRU from 'quick-lru';
import type { Database } from './database.js';

const TEXTS_REMEMBERED = 1000;

export interface Documents {
  get(key: string): string | undefined;
  /** Undefined deletes. */
  set(key: string, text: string | undefined): void;
  /** Call this at the start of a transaction, so that `get` sees all that other connections have committed. */
  catchUp(): void;
  /** Call this after a rollback, or after changing the table in another way. */
  forget(): void;
}

/**
 * The documents table. It remembers the latest texts for as long as no other connection commits, because asking
 * SQLite about that once a tick costs far less than the reads of a press.
 */
export function prepareDocuments(database: Database): Documents {
  const select = database.prepare(
    "SELECT coalesce(CAST(value AS TEXT), '') AS text FROM documents WHERE key = ?",
  );
  const upsert = database.prepare(
    'INSERT INTO documents VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
  );
  const erase = database.prepare('DELETE FROM documents WHERE key = ?');
  const selectVersion = database.prepare('PRAGMA data_version');
  /** Null stands for a key that has no document. */
  const texts = new QuickLRU<string, string | null>({ maxSize: TEXTS_REMEMBERED });
  let knownVersion: number | undefined;
  let isCaughtUp = false;

  function catchUp(): void {
    const { data_version: version } = selectVersion.get();
    if (version !== knownVersion) texts.clear();
    knownVersion = version;
    isCaughtUp = true;
    process.nextTick(() => (isCaughtUp = false));
  }

  return {
    get(key) {
      if (!isCaughtUp) catchUp();
      const known = texts.peek(key);
      if (known !== undefined) return known ?? undefined;
      const text: string | undefined = select.get(key)?.text;
      texts.set(key, text ?? null);
      return text;
    },
    set(key, text) {
      if (text === undefined) erase.run(key);
      else upsert.run(key, text);
      texts.set(key, text ?? null);
    },
    catchUp,
    forget: () => texts.clear(),
  };
}
