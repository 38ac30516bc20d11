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

/** Keyv's format is plain JSON, except that it escapes a string which starts with a colon. */
const MAY_NEED_ESCAPE = /[:,[]\s*":/;

/** Gives the text that Keyv would store, several times faster than Keyv where nothing needs its escape. */
export function serialize(value: unknown): string {
  const json = JSON.stringify({ value });
  return MAY_NEED_ESCAPE.test(json) ? defaultSerialize({ value }) : json;
}

export function deserialize(text: string): unknown {
  const parse = MAY_NEED_ESCAPE.test(text) ? defaultDeserialize : JSON.parse;
  return parse(text)?.value;
}
