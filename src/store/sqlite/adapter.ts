import type { KeyvStoreAdapter } from 'keyv';
import { whenFree } from './database.js';

/** The documents table as Keyv sees it. It only reads: a write that passed the indexes by would falsify them. */
export function keyvAdapter(textAt: (key: string) => string | undefined): KeyvStoreAdapter {
  const refuse = () => Promise.reject(new Error('Documents are written by Store.update alone.'));
  const adapter: KeyvStoreAdapter = {
    opts: {},
    get: <Value>(key: string) => whenFree(() => textAt(key) as Value),
    getMany: <Value>(keys: string[]) => whenFree(() => keys.map(textAt) as Value[]),
    set: refuse,
    delete: refuse,
    clear: refuse,
    on: () => adapter,
  };
  return adapter;
}
