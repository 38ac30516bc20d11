import { messageOf } from '../../base/message-of.js';
import { OperatorError } from '../../base/operator-error.js';
import { type FullBackend, plainWrites, type Row, readTogether, rowsOf } from '../backend.js';
import { readRow } from '../documents.js';
import { StoreError } from '../errors.js';
import { MARKER_KEY } from '../marker.js';
import type { Collection } from '../types.js';
import { type HostKeyv, ownKeysOf } from './host-keyv.js';
import { createMemoryIndexes } from './indexes.js';
import { JOURNAL_KEY, openJournal } from './journal.js';

const KEYS_PER_PAGE = 500;
const OTHER_WRITER =
  'Another process keeps its game in this Keyv too, which will damage records: stop one, or give both a postgres:// or redis:// databaseUrl.';

/** A host's Keyv, and the collections from which its indexes are rebuilt. */
export interface KeyvAddress {
  readonly keyv: HostKeyv;
  readonly collections: readonly Collection<unknown>[];
}

/** A Keyv has one journal and one set of indexes, which a game and its backups share while any of them is open. */
const opened = new WeakMap<HostKeyv, { backend: Promise<FullBackend>; users: Set<{ isBot: boolean }> }>();

export async function openKeyv(address: KeyvAddress): Promise<FullBackend> {
  const shared = opened.get(address.keyv) ?? { backend: createBackend(address), users: new Set() };
  const user = { isBot: false };
  opened.set(address.keyv, shared);
  shared.users.add(user);
  function leave(): void {
    if (shared.users.delete(user) && shared.users.size === 0) opened.delete(address.keyv);
  }

  const backend = await shared.backend.catch((error) => {
    leave();
    throw error instanceof OperatorError ? error : new OperatorError(explain(error), { cause: error });
  });
  const refuse = () => Promise.reject(new StoreError('the store is closed'));
  return {
    ...backend,
    read: (keys) => (shared.users.has(user) ? backend.read(keys) : refuse()),
    commit: (commit) => (shared.users.has(user) ? backend.commit(commit) : refuse()),
    async holdForBot() {
      user.isBot = true;
    },
    holdForRestore: async () => ![...shared.users].some(({ isBot }) => isBot),
    close: async () => (shared.users.has(user) ? backend.close().finally(leave) : undefined),
  };
}

async function createBackend({ keyv, collections }: KeyvAddress): Promise<FullBackend> {
  const indexes = createMemoryIndexes();
  let warn: (() => void) | undefined;
  const journal = await openJournal(ownKeysOf(keyv), {
    onCommit: indexes.change,
    onOtherWriter: () => warn?.(),
  });
  /** A commit of nothing takes the last commit's texts out of the journal. */
  const emptyJournal = async () => void (await journal.commit(plainWrites([])));

  async function* scan(): AsyncIterable<Row[]> {
    const all = [...journal.keys].filter((key) => key !== MARKER_KEY && key !== JOURNAL_KEY);
    while (all.length > 0) {
      const keys = all.splice(0, KEYS_PER_PAGE);
      yield rowsOf(keys, await journal.read(keys));
    }
  }

  for await (const rows of scan()) {
    for (const row of rows) {
      try {
        indexes.change({ removed: [], added: readRow(row, collections).entries });
      } catch {
        // The store reports a damaged document when it is next read.
      }
    }
  }

  return {
    ...indexes,
    location: 'your Keyv',
    scansSnapshot: false,
    read: readTogether(journal.read),
    commit: journal.commit,
    ping: emptyJournal,
    purge: emptyJournal,
    scan,
    async clear() {
      for await (const rows of scan())
        await journal.commit(plainWrites(rows.map(([key]) => [key, undefined])));
      indexes.clear();
    },
    explain,
    reportTo(events) {
      warn = () => {
        warn = undefined;
        events.emit('warning', OTHER_WRITER);
      };
    },
    // The Keyv is the host's to disconnect. A journal that cannot be emptied is replayed at the next start.
    close: () => emptyJournal().catch(() => {}),
  };
}

function explain(error: unknown): string {
  return `Your Keyv failed (${messageOf(error)}): its "error" event may say why.`;
}
