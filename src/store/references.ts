import type { Backend } from './backend.js';
import { DOCUMENT_PREFIX, decode, keyOf } from './documents.js';
import { InvalidDocumentError } from './errors.js';
import type { Collection } from './types.js';

const KEYS_PER_READ = 500;

/** A document, and the key of another that it lists. */
export interface Reference {
  readonly collection: Collection<unknown>;
  readonly id: string;
  readonly target: string;
}

export function referencesOf(collection: Collection<unknown>, id: string, document: unknown): Reference[] {
  return (collection.references?.(document) ?? []).map((listed) => ({
    collection,
    id,
    target: `${DOCUMENT_PREFIX}${listed.collection}:${listed.id}`,
  }));
}

/** Describes each reference whose target is missing. */
export async function findBrokenReferences(backend: Backend, all: readonly Reference[]): Promise<string[]> {
  const broken: string[] = [];
  for (let start = 0; start < all.length; start += KEYS_PER_READ) {
    const page = all.slice(start, start + KEYS_PER_READ);
    const targets = await backend.read(page.map(({ target }) => target));
    for (const reference of page.filter((_, position) => targets[position] === undefined)) {
      const { collection, id, target } = reference;
      if (await isStillListed(backend, reference)) broken.push(`${keyOf(collection, id)} lists ${target}`);
    }
  }
  return broken;
}

/** A running bot may have removed both the target and the mention of it since the scan. */
async function isStillListed(backend: Backend, { collection, id, target }: Reference): Promise<boolean> {
  const [text] = await backend.read([keyOf(collection, id)]);
  if (text === undefined) return false;
  try {
    return referencesOf(collection, id, decode(collection, id, text)).some((now) => now.target === target);
  } catch (error) {
    if (error instanceof InvalidDocumentError) return false;
    throw error;
  }
}
