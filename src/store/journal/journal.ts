// Atomic commits on a Keyv that has none, for one process. A commit is first stored whole under one key, and from
// then on it counts. Only then are its texts copied to their own keys, which the next start finishes if need be.
import { randomUUID } from 'node:crypto';
import { setImmediate as endOfTick } from 'node:timers/promises';
import { z } from 'zod';
import { inBatches } from '../../base/batch.js';
import type { Commit, Texts } from '../backend.js';
import { StoreError } from '../errors.js';
import type { OwnKeys } from './host-keyv.js';

export const JOURNAL_KEY = 'journal';

const journalSchema = z.object({
  /** How many keys the game has once these writes are copied. A start checks its listing against this. */
  keys: z.int(),
  /** Null deletes. */
  writes: z.array(z.tuple([z.string(), z.string().nullable()])),
});

export interface Journal {
  /** Every key that holds a text. */
  readonly keys: ReadonlySet<string>;
  read(keys: string[]): Promise<(string | undefined)[]>;
  commit(commit: Commit): Promise<boolean>;
}

interface Listeners {
  /** Called at the moment that the commit's texts can be read. */
  onCommit(commit: Commit): void;
  onOtherWriter(): void;
}

export async function openJournal(keyv: OwnKeys, { onCommit, onOtherWriter }: Listeners): Promise<Journal> {
  /** Each journal names its writer, so that one from another process shows. */
  const writer = randomUUID();
  const stored = await keyv.list();
  /** What the journal holds and the keys themselves may not yet. */
  const uncopied = new Map<string, string | undefined>();
  let hasWritten = false;

  async function read(keys: string[]): Promise<(string | undefined)[]> {
    const newest = new Map(keys.filter((key) => uncopied.has(key)).map((key) => [key, uncopied.get(key)]));
    const wasStored = keys.map((key) => stored.has(key));
    const texts = await keyv.get(keys);
    return keys.map((key, position) => {
      if (newest.has(key)) return newest.get(key);
      const text = texts[position];
      if (text === undefined && wasStored[position] && stored.has(key)) {
        throw new StoreError(
          `it gave nothing for ${key}, so a read failed, or the key was cleared or evicted`,
        );
      }
      if (text !== undefined && !hasWritten && !stored.has(key))
        throw new StoreError(`it did not list ${key}`);
      return text;
    });
  }

  function remember(writes: Iterable<readonly [string, string | null | undefined]>): void {
    for (const [key, text] of writes) {
      uncopied.set(key, text ?? undefined);
      if (typeof text === 'string') stored.add(key);
      else stored.delete(key);
    }
  }

  async function writeJournal(writes: Texts): Promise<void> {
    let keys = stored.size + Number(!stored.has(JOURNAL_KEY));
    for (const [key, text] of writes) keys += Number(text !== undefined) - Number(stored.has(key));
    await keyv.write(new Map([[JOURNAL_KEY, JSON.stringify({ writer, keys, writes: [...writes] })]]));
    stored.add(JOURNAL_KEY);
    hasWritten = true;
  }

  async function copyOut(): Promise<void> {
    if (uncopied.size > 0) await keyv.write(uncopied);
    uncopied.clear();
  }

  /** The commits that arrive while one is being stored share the next journal. */
  const applyTogether = inBatches(async (_, commits: readonly Commit[]) => {
    // A Keyv in memory never waits, and whoever made the last commit must go on before the next one lands.
    await endOfTick();
    const checked = [JOURNAL_KEY, ...commits.flatMap(({ expected }) => [...expected.keys()])];
    const current = new Map((await read(checked)).map((text, position) => [checked[position], text]));
    if (hasWritten && !current.get(JOURNAL_KEY)?.includes(writer)) onOtherWriter();

    const writes = new Map(uncopied);
    const outcomes = commits.map((commit) => {
      for (const [key, text] of commit.expected)
        if ((writes.has(key) ? writes : current).get(key) !== text) return false;
      for (const [key, text] of commit.writes) writes.set(key, text);
      return true;
    });
    await writeJournal(writes);
    remember(writes);
    for (const commit of commits.filter((_, position) => outcomes[position])) onCommit(commit);
    // If this fails, the commits stand all the same, and the next journal carries their texts on.
    await copyOut().catch(() => {});
    return outcomes;
  });

  const [text] = await read([JOURNAL_KEY]);
  const last = text === undefined ? { keys: 0, writes: [] } : parseJournal(text);
  remember(last?.writes ?? []);
  if (!last || stored.size < last.keys) {
    const fault = last ? `listed ${stored.size} of the game's ${last.keys} keys` : 'holds a damaged journal';
    throw new StoreError(
      `it ${fault}, and if what is missing is lost for good, deleting the key ${keyv.prefix}${JOURNAL_KEY} lets the game start without it`,
    );
  }
  // Left for the first commit, these texts could land on newer ones of a process that is still running.
  await copyOut();
  return { keys: stored, read, commit: (commit) => applyTogether('', commit) };
}

function parseJournal(text: string): z.infer<typeof journalSchema> | undefined {
  try {
    return journalSchema.parse(JSON.parse(text));
  } catch {
    // The parser's own message quotes the text, which may hold a token.
    return undefined;
  }
}
