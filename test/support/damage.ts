import { readFileSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import type { Backend } from '../../src/store/backend.js';

const PAGE_BYTES = 4096;

/** What a hand's edit or a failing disk can leave of a document. Its index entries stay. */
export const DAMAGE = { missing: undefined, invalid: '{"value":{}}' };

/** Replaces a stored text behind the store's back, and gives the text that was there. */
export async function overwrite(backend: Backend, key: string, text: string | undefined): Promise<string> {
  const [before] = await backend.read([key]);
  if (before === undefined) throw new Error(`Nothing is stored under ${key}.`);
  await backend.commit({ expected: new Map(), writes: new Map([[key, text]]), removed: [], added: [] });
  return before;
}

/** Zeroes the page of documents that holds `words`, in a SQLite file that nobody has open. */
export function zeroPageWith(file: string, words: string): void {
  const database = new DatabaseSync(file);
  const pages = database
    .prepare("SELECT pageno FROM dbstat WHERE name = 'documents' AND pagetype = 'leaf'")
    .all();
  database.close();
  const bytes = readFileSync(file);
  const page = pages
    .map(({ pageno }) => bytes.subarray((pageno - 1) * PAGE_BYTES, pageno * PAGE_BYTES))
    .find((content) => content.includes(words));
  if (!page) throw new Error(`No page holds ${words}.`);
  page.fill(0);
  writeFileSync(file, bytes);
}
