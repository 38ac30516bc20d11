import type { KeyvStoreAdapter } from 'keyv';
import { retryWhileLocked } from './database.js';
import type { Documents } from './documents.js';

/** The documents table as Keyv sees it. It only reads, since a write through Keyv would skip the indexes. */
export function keyvAdapter(documents: Documents): KeyvStoreAdapter {
  const refuse = () => Promise.reject(new Error('Documents are written by Store.update alone.'));
  const adapter: KeyvStoreAdapter = {
    opts: {},
    get: <Value>(key: string) => retryWhileLocked(() => documents.get(key) as Value),
    getMany: <Value>(keys: string[]) => retryWhileLocked(() => keys.map(documents.get) as Value[]),
    set: refuse,
    delete: refuse,
    clear: refuse,
    on: () => adapter,
  };
  return adapter;
}
