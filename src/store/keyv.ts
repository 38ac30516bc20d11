import { defaultDeserialize, defaultSerialize } from '@keyv/serialize';
import { Keyv, type KeyvStoreAdapter } from 'keyv';
import type { Backend } from './backend.js';

export const NAMESPACE = 'rps-bot';

/** Reads through Keyv, but keeps each text as it is stored, since a commit compares it byte for byte. */
export function keyvReader(adapter: KeyvStoreAdapter): Backend['read'] {
  const keyv = new Keyv<string>(adapter, {
    namespace: NAMESPACE,
    useKeyPrefix: false,
    throwOnErrors: true,
    deserialize: <Value>(text: string) => ({ value: text as Value }),
  });
  return (keys) => keyv.getMany<string>(keys);
}

/** Keyv has no transactions, so the backends write by themselves, but they write what Keyv would. */
export const serialize = (value: unknown): string => defaultSerialize({ value });
export const deserialize = (text: string): unknown =>
  defaultDeserialize<{ value?: unknown } | null>(text)?.value;
