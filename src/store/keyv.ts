import { Keyv, type KeyvStoreAdapter } from 'keyv';
import { type FullBackend, plainWrites, type Row } from './backend.js';

/** Puts a Keyv in front of a backend's reads. Keyv has no transactions, so commits go to the backend itself. */
export function standOnKeyv(backend: FullBackend): FullBackend {
  const keyv = new Keyv<string>(keyvAdapter(backend), {
    useKeyPrefix: false,
    throwOnErrors: true,
    // Each text is kept as it is stored, since a commit compares it byte for byte.
    deserialize: <Value>(text: string) => ({ value: text as Value }),
  });
  return { ...backend, read: (keys) => keyv.getMany<string>(keys) };
}

/** Any backend as a whole Keyv adapter. A write through it changes no index. */
export function keyvAdapter(backend: FullBackend): KeyvStoreAdapter {
  async function rowsIn(namespace: string | undefined): Promise<Row[]> {
    const rows: Row[] = [];
    for await (const page of backend.scan()) rows.push(...page);
    return namespace ? rows.filter(([key]) => key.startsWith(`${namespace}:`)) : rows;
  }

  const adapter: KeyvStoreAdapter = {
    // Keyv offers an iterator only for the dialects that it knows by name, and treats them all alike.
    opts: { dialect: 'sqlite' },
    get: async <Value>(key: string) => (await backend.read([key]))[0] as Value,
    getMany: <Value>(keys: string[]) => backend.read(keys) as Promise<Value[]>,
    set: (key, text) => backend.commit(plainWrites([[key, text]])),
    async delete(key) {
      const [text] = await backend.read([key]);
      return text !== undefined && backend.commit(plainWrites([[key, undefined]]));
    },
    async clear() {
      const rows = await rowsIn(adapter.namespace);
      await backend.commit(plainWrites(rows.map(([key]) => [key, undefined])));
    },
    async *iterator<Value>(namespace?: string) {
      for (const [key, text] of await rowsIn(namespace)) yield [key, text as Awaited<Value>];
    },
    disconnect: backend.close,
    on: () => adapter,
  };
  return adapter;
}
