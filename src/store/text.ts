import { defaultDeserialize, defaultSerialize } from '@keyv/serialize';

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
