import type { KeyvStoreAdapter } from 'keyv';
import { type Database, whenFree } from './database.js';

/** The documents table as Keyv sees it. It only reads: a write that passed the indexes by would falsify them. */
export function keyvAdapter(database: Database): KeyvStoreAdapter {
  const select = database.prepare('SELECT value FROM documents WHERE key = ?');
  const refuse = () => Promise.reject(new Error('Documents are written by Store.update alone.'));
  const adapter: KeyvStoreAdapter = {
    opts: {},
    get: (key) => whenFree(() => select.get(key)?.value),
    getMany: (keys) => whenFree(() => keys.map((key) => select.get(key)?.value)),
    set: refuse,
    delete: refuse,
    clear: refuse,
    on: () => adapter,
  };
  return adapter;
}
