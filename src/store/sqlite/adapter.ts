import type { KeyvStoreAdapter } from 'keyv';
import { type Database, retryWhileLocked } from './database.js';

export function prepareRead(database: Database): (key: string) => string | undefined {
  const select = database.prepare("SELECT coalesce(CAST(value AS TEXT), '') FROM documents WHERE key = ?");
  // The driver makes a row as an array faster than as an object.
  select.setReturnArrays(true);
  return (key) => select.get(key)?.[0];
}

/** The documents table as Keyv sees it. It only reads, since a write through Keyv would skip the indexes. */
export function keyvAdapter(database: Database): KeyvStoreAdapter {
  const textAt = prepareRead(database);
  const refuse = () => Promise.reject(new Error('Documents are written by Store.update alone.'));
  const adapter: KeyvStoreAdapter = {
    opts: {},
    get: <Value>(key: string) => retryWhileLocked(() => textAt(key) as Value),
    getMany: <Value>(keys: string[]) => retryWhileLocked(() => keys.map(textAt) as Value[]),
    set: refuse,
    delete: refuse,
    clear: refuse,
    on: () => adapter,
  };
  return adapter;
}
