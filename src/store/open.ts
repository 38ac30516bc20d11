import { OperatorError } from '../base/operator-error.js';
import { createTasks } from '../base/tasks.js';
import { KNOWN_ADDRESSES } from './address.js';
import type { BackendOptions, FullBackend } from './backend.js';
import { CorruptPageError, noDataAt, StoreError } from './errors.js';
import type { KeyvAddress } from './journal/backend.js';
import { standOnKeyv } from './keyv.js';
import { changeState, readUsableState } from './marker.js';
import { pathMistake } from './mistyped-path.js';
import { IN_MEMORY } from './sqlite/database.js';
import { createStore } from './store.js';
import type { Store } from './types.js';

/** No player is waiting on a scan, and a page of documents can take a while over a slow network. */
const BULK_TIMEOUT_MS = 30_000;

/** A DATABASE_URL, or the Keyv that a host has given the library. */
export type Address = string | KeyvAddress;

export interface StoreStatus {
  /** An absolute path, or a server's address without its password. */
  readonly location: string;
  readonly isNew: boolean;
  readonly warnings: readonly string[];
}

export interface OpenedStore extends Store, StoreStatus {}

/** Opens the store for a bot. No restore can start until it is closed. */
export async function openStore(address: Address, { create = true } = {}): Promise<OpenedStore> {
  const backend = await openBackend(address, { create });
  try {
    await backend.holdForBot?.();
    const status = await checkBackend(backend);
    if (status.isNew && !create) throw noDataAt(backend.location);
    // Another process may be starting, or restoring, at the same moment.
    if (status.isNew && !(await changeState(backend, 'new', 'ready'))) await readUsableState(backend);
    return { ...createStore(backend), ...status };
  } catch (error) {
    await backend.close();
    throw toOperatorError(error, backend);
  }
}

/** Checks the store's format, and that it can be written. A new store stays new. */
export async function checkBackend(backend: FullBackend): Promise<StoreStatus> {
  const isNew = (await readUsableState(backend)) === 'new';
  await backend.ping();
  return { location: backend.location, isNew, warnings: (await backend.warnings?.()) ?? [] };
}

/** Opens the store for a backup, a restore or an inspection, and closes it when `work` is done. */
export async function withBackend<R>(
  address: Address,
  { create }: BackendOptions,
  work: (backend: FullBackend) => Promise<R>,
): Promise<R> {
  const backend = await openBackend(address, { create, timeoutMs: BULK_TIMEOUT_MS });
  try {
    return await work(backend);
  } catch (error) {
    throw toOperatorError(error, backend);
  } finally {
    await backend.close();
  }
}

/** Its `close` waits for the commits that are under way. */
export async function openBackend(address: Address, options: BackendOptions = {}): Promise<FullBackend> {
  const backend = standOnKeyv(await openDriver(address, options));
  const commits = createTasks();
  return {
    ...backend,
    commit(commit) {
      const outcome = backend.commit(commit);
      commits.add(outcome.then(ignore, ignore));
      return outcome;
    },
    close: () => commits.allSoFar().then(backend.close),
  };
}

const ignore = (): void => {};

/** Loads only the driver that the address needs. */
async function openDriver(address: Address, options: BackendOptions): Promise<FullBackend> {
  if (typeof address !== 'string') return (await import('./journal/backend.js')).openKeyv(address);
  const path = sqlitePath(address);
  if (path !== undefined) return (await import('./sqlite/backend.js')).openSqlite(path, options);
  if (/^rediss?:\/\//i.test(address)) return (await import('./redis/backend.js')).openRedis(address, options);
  if (/^postgres(ql)?:\/\//i.test(address))
    return (await import('./postgres/backend.js')).openPostgres(address, options);
  // The value is not repeated, as it may hold a password.
  throw new OperatorError(`DATABASE_URL must be ${KNOWN_ADDRESSES}.`);
}

/** The path is taken as it is written, so that a Windows one needs no escaping. A mistyped one is refused. */
export function sqlitePath(url: string): string | undefined {
  const path = /^sqlite:\/\/(.+)/is.exec(url)?.[1];
  if (path === undefined || path === IN_MEMORY) return path;
  const mistake =
    pathMistake(path) ??
    (/[/\\]$/.test(path) ? "names a folder: add a file's name, such as rps-bot.db" : undefined);
  if (mistake) throw new OperatorError(`DATABASE_URL ${mistake}.`);
  return path;
}

/** Words a backend's failure for the person at the terminal. Any other error is returned as it is. */
function toOperatorError(error: unknown, backend: FullBackend): unknown {
  if (error instanceof CorruptPageError) return new OperatorError(error.message, { cause: error });
  if (!(error instanceof StoreError)) return error;
  return new OperatorError(
    backend.explain?.(error) ??
      `The database at ${backend.location} (DATABASE_URL) failed (${error.message}): check that it is writable, has room and is not held by another program.`,
    { cause: error },
  );
}
