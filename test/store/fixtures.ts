import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openBackend, openStore } from '../../src/store/open.js';
import { createStore } from '../../src/store/store.js';
import { scratchFolder } from '../support/process.js';
import { save } from './accounts.js';

export const sqliteUrl = async () => `sqlite://${join(scratchFolder(), 'rps.db')}`;

export async function open(url) {
  const store = await openStore(url);
  onTestFinished(() => store.close());
  return store;
}

/** Fills a store and closes it, as a bot that has been stopped. */
export async function fill(url, documents) {
  const store = await openStore(url);
  await save(store, documents).finally(store.close);
}

export async function openRaw(url) {
  const backend = await openBackend(url);
  onTestFinished(() => backend.close());
  return backend;
}

/** A store whose backend has the calls that `wrap` returns in place of its own. */
export async function openWrapped(url, wrap) {
  const backend = await openRaw(url);
  return createStore({ ...backend, ...wrap(backend) });
}

/** Writes beneath the store, as another release or a person with a database shell might. */
export async function writeRaw(url, key, text) {
  const backend = await openRaw(url);
  await backend.commit({ expected: new Map(), writes: new Map([[key, text]]), removed: [], added: [] });
}

export function record(store, event) {
  const seen = [];
  store.events.on(event, (value) => seen.push(value));
  return seen;
}

export function failureOf(promise) {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, not ${JSON.stringify(value)}.`)),
    (error) => error,
  );
}

export function stall(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
