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

// Keyv's own serialiser doubles the colon that starts a string. It is several times slower than plain JSON,
// which gives the same text for every document without such a string.
const LEADING_COLON = /[:,[]":/;

export function serialize(value: unknown): string {
  const text = JSON.stringify({ value });
  if (!LEADING_COLON.test(text)) return text;
  return JSON.stringify({ value }, (_, part) => (startsWithColon(part) ? `:${part}` : part));
}

export function deserialize(text: string): unknown {
  if (!LEADING_COLON.test(text)) return JSON.parse(text)?.value;
  return JSON.parse(text, (_, part) => (startsWithColon(part) ? part.slice(1) : part))?.value;
}

function startsWithColon(part: unknown): part is string {
  return typeof part === 'string' && part.startsWith(':');
}
