/** About as many documents as a busy bot touches between two presses of one player. */
const MOST_KEPT = 2000;

/**
 * The documents that this process wrote last. Most reads find the very text that it wrote a moment ago, and
 * skipping their parsing saves a sixth of a press's time. The database is still read, so nothing can go stale.
 */
export interface RecentDocuments {
  add(key: string, text: string, document: unknown): void;
  /** Undefined unless `text` is exactly what was written. */
  find(key: string, text: string): unknown;
  delete(key: string): void;
}

export function createRecentDocuments(): RecentDocuments {
  // A Map keeps the order of insertion, so its first key is the one written longest ago.
  const written = new Map<string, { text: string; document: unknown }>();
  return {
    add(key, text, document) {
      written.delete(key);
      written.set(key, { text, document });
      const [oldest] = written.size > MOST_KEPT ? written.keys() : [];
      if (oldest !== undefined) written.delete(oldest);
    },
    find(key, text) {
      const entry = written.get(key);
      return entry?.text === text ? entry.document : undefined;
    },
    delete: (key) => void written.delete(key),
  };
}
