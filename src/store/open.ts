import { OperatorError } from '../base/operator-error.js';
import { KNOWN_ADDRESSES } from './address.js';
import type { BackendOptions, FullBackend } from './backend.js';
import { CorruptPageError, StoreError } from './errors.js';
import { standOnKeyv } from './keyv.js';
import { changeState, readUsableState } from './marker.js';
import { pathMistake } from './mistyped-path.js';
import { IN_MEMORY } from './sqlite/database.js';
import { createStore } from './store.js';
import type { Store } from './types.js';

/** No player is waiting on a scan, and a page of documents can take a while over a slow network. */
const BULK_TIMEOUT_MS = 30_000;

export interface StoreStatus {
  /** An absolute path, or a server's address without its credentials. */
  readonly location: string;
  readonly isNew: boolean;
  readonly warnings: readonly string[];
}

export interface OpenedStore extends Store, StoreStatus {}

/** Opens the store at a DATABASE_URL for a bot, creating it if need be. No restore can start until it is closed. */
export async function openStore(url: string): Promise<OpenedStore> {
  const backend = await openBackend(url);
  try {
    await backend.holdForBot?.();
    return { ...createStore(backend), ...(await prepareBackend(backend)) };
  } catch (error) {
    await backend.close();
    throw toOperatorError(error, backend);
  }
}

/** Checks the store's format, or records it in a new store, and proves that the store can be written. */
export async function prepareBackend(backend: FullBackend): Promise<StoreStatus> {
  const isNew = (await readUsableState(backend)) === 'new';
  // Another process may be starting, or restoring, at the same moment.
  if (isNew && !(await changeState(backend, 'new', 'ready'))) await readUsableState(backend);
  await backend.ping();
  return { location: backend.location, isNew, warnings: (await backend.warnings?.()) ?? [] };
}

/** Opens the store for a backup, a restore or an inspection, and closes it when `work` is done. */
export async function withBackend<R>(
  url: string,
  { create }: BackendOptions,
  work: (backend: FullBackend) => Promise<R>,
): Promise<R> {
  const backend = await openBackend(url, { create, timeoutMs: BULK_TIMEOUT_MS });
  try {
    return await work(backend);
  } catch (error) {
    throw toOperatorError(error, backend);
  } finally {
    await backend.close();
  }
}

export async function openBackend(url: string, options: BackendOptions = {}): Promise<FullBackend> {
  return standOnKeyv(await openDriver(url, options));
}

/** Loads only the driver that the address needs. */
async function openDriver(url: string, options: BackendOptions): Promise<FullBackend> {
  const path = sqlitePath(url);
  if (path !== undefined) return (await import('./sqlite/backend.js')).openSqlite(path, options);
  if (/^rediss?:\/\//i.test(url)) return (await import('./redis/backend.js')).openRedis(url, options);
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
