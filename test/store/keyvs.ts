import { Keyv } from 'keyv';
import { accounts, claims } from './accounts.js';

export const addressOf = (keyv, collections = [accounts, claims]) => ({ keyv, collections });

/** An adapter over a Map. `fault(method, key)` may throw, or return true to do nothing and report no error. */
export function faultyKeyv(map, fault = (_method, _key?) => false, options = {}) {
  const store = {
    opts: { dialect: 'redis' },
    get: async (key) => (fault('get', key) ? undefined : map.get(key)),
    set: async (key, text) => void (fault('set', key) || map.set(key, text)),
    delete: async (key) => !fault('delete', key) && map.delete(key),
    clear: async () => map.clear(),
    async *iterator() {
      for (const entry of map) {
        if (fault('iterator', entry[0])) return;
        yield entry;
      }
    },
  };
  return new Keyv({ store, ...options });
}
