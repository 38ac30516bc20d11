// A host's Keyv hides its errors by default: a failed `get` looks like a missing key, and a failed `set` like any
// other. Its options are not ours to change, so the game checks each write, and knows which of its keys must exist.
import { OperatorError } from '../../base/operator-error.js';
import type { Texts } from '../backend.js';
import { StoreError } from '../errors.js';

/** The part of Keyv 5 that the game uses. The class itself would not fit a host's own copy of the package. */
export interface HostKeyv {
  readonly opts: {
    readonly store?: unknown;
    readonly namespace?: string | undefined;
    readonly useKeyPrefix?: boolean | undefined;
  };
  get(keys: string[]): Promise<unknown[]>;
  set(key: string, value: string, ttl: number): Promise<unknown>;
  delete(key: string): Promise<unknown>;
}

/** The game's keys in a host's Keyv. */
export interface OwnKeys {
  /** What the host must put before one of these keys to name it. */
  readonly prefix: string;
  /** Undefined may mean that the read failed. */
  get(keys: string[]): Promise<(string | undefined)[]>;
  /** Resolves once every text has been read back. Undefined deletes. */
  write(texts: Texts): Promise<void>;
  /** It may end early without throwing. */
  list(): Promise<Set<string>>;
}

interface Adapter {
  keys?(): Iterable<unknown> | Promise<Iterable<unknown>>;
  iterator?(namespace?: string): AsyncIterable<[key: unknown, value: unknown]>;
}

const OWN_PREFIX = 'rps-bot/';
const NEVER_EXPIRES = 0;

export function ownKeysOf(keyv: HostKeyv): OwnKeys {
  const { namespace, useKeyPrefix } = keyv.opts;
  const adapter = keyv.opts.store as Adapter;
  if (typeof adapter.keys !== 'function' && typeof adapter.iterator !== 'function') {
    throw new OperatorError(
      "This Keyv's adapter cannot list its keys, which the game needs at each start: use one that has an iterator.",
    );
  }
  // An adapter lists only the keys that start with its namespace, even where Keyv does not put that before them.
  const storedPrefix = namespace ? `${namespace}:${OWN_PREFIX}` : OWN_PREFIX;
  const prefix = useKeyPrefix === false ? storedPrefix : OWN_PREFIX;

  async function get(keys: string[]): Promise<(string | undefined)[]> {
    const values = await keyv.get(keys.map((key) => prefix + key));
    // Anything but a text was not written by the game, and goes on as a damaged document.
    return keys.map((_, position) => (values[position] === undefined ? undefined : String(values[position])));
  }

  async function set(key: string, text: string): Promise<void> {
    if ((await keyv.set(prefix + key, text, NEVER_EXPIRES)) === false) throw notStored(key);
  }

  async function remove(key: string): Promise<void> {
    if (await keyv.delete(prefix + key)) return;
    // False means a failure or a key that was absent. For a key that has just been set, it can only be a failure.
    await set(key, '');
    if (!(await keyv.delete(prefix + key))) throw notStored(key);
  }

  /** Keyv's own iterator would parse the host's values, and delete those that have expired. */
  async function* allKeys(): AsyncIterable<unknown> {
    // A Map has no iterator of Keyv's kind, and that of keyv-file fails on Node 20.
    if (typeof adapter.keys === 'function') yield* await adapter.keys();
    else for await (const [key] of adapter.iterator?.(namespace) ?? []) yield key;
  }

  return {
    prefix,
    get,
    async write(texts) {
      // A failure must not end the wait, or a write still on its way could land on top of a later one.
      const outcomes = await Promise.allSettled(
        [...texts].map(([key, text]) => (text === undefined ? remove(key) : set(key, text))),
      );
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      const keys = [...texts.keys()];
      const found = await get(keys);
      const lost = keys.find((key, position) => found[position] !== texts.get(key));
      if (lost !== undefined) throw notStored(lost);
    },
    async list() {
      const keys = new Set<string>();
      for await (const key of allKeys()) {
        if (typeof key === 'string' && key.startsWith(storedPrefix)) keys.add(key.slice(storedPrefix.length));
      }
      return keys;
    },
  };
}

const notStored = (key: string) =>
  new StoreError(`it did not store ${OWN_PREFIX}${key}`, { mayHaveCommitted: true });
