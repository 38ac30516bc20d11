import { type ZodType, z } from 'zod';
import { OperatorError } from '../base/operator-error.js';
import { type Row, UNREADABLE } from './backend.js';
import { InvalidDocumentError } from './errors.js';
import { deserialize } from './text.js';
import type { Collection, IndexEntry } from './types.js';

export const FORMAT_VERSION = 1;
const DOCUMENT_PREFIX = `v${FORMAT_VERSION}:`;

/** SQLite's driver cuts a text off at a NUL, and UTF-8 cannot encode half a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export function keyOf(collection: Collection<unknown>, id: string): string {
  return `${DOCUMENT_PREFIX}${collection.name}:${id}`;
}

export function splitKey(key: string): { name: string; id: string } {
  const [, name = '', ...id] = key.split(':');
  return { name, id: id.join(':') };
}

const compiled = new WeakMap<ZodType, ZodType>();

/** Zod turns the schema into generated code, which checks a document several times faster. */
function compile<T>(schema: ZodType<T>): ZodType<T> {
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
  return compiled.get(schema) as ZodType<T>;
}

export function validate<T>(collection: Collection<T>, id: string, value: unknown): T {
  const result = compile(collection.schema).safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = issue?.path.length ? ` at ${issue.path.join('.')}` : '';
  throw new InvalidDocumentError(keyOf(collection, id), `is not valid${place} (${issue?.message})`);
}

export function decode<T>(collection: Collection<T>, id: string, text: string): T {
  let value: unknown;
  try {
    value = deserialize(text);
  } catch {
    // The parser's own message quotes the text, which may hold a token.
    throw new InvalidDocumentError(keyOf(collection, id), 'is not JSON');
  }
  return validate(collection, id, value);
}

export function checkId(collection: Collection<unknown>, id: string): void {
  if (!id.includes('/') && collection.idPattern?.test(id) !== false) return;
  throw new InvalidDocumentError(keyOf(collection, id), `has an id that no ${collection.name} can have`);
}

/** The document's index entries. They are checked first, as Redis cannot undo a commit that fails half-way. */
export function entriesOf<T>(collection: Collection<T>, id: string, document: T): readonly IndexEntry[] {
  const refusal = (reason: string) => new InvalidDocumentError(keyOf(collection, id), reason);
  const entries = collection.indexes(document, id);
  if (UNSTORABLE.test(id)) throw refusal('has an id that cannot be stored');
  for (const { index, member, score } of entries) {
    if (UNSTORABLE.test(member)) throw refusal(`has a member of ${index} that cannot be stored`);
    if (!Number.isSafeInteger(score)) throw refusal(`scores ${score} in ${index}, not a safe integer`);
  }
  return entries;
}

/** Throws an InvalidDocumentError for any row that a restore would refuse. */
export function readRow([key, text]: Row, collections: readonly Collection<unknown>[]) {
  if (text === UNREADABLE) throw new InvalidDocumentError(key, 'lies on a corrupt page');
  if (!key.startsWith(DOCUMENT_PREFIX)) throw new InvalidDocumentError(key, 'cannot be read');
  const { name, id } = splitKey(key);
  const collection = collections.find((candidate) => candidate.name === name);
  if (!collection) throw new OperatorError(`This release does not know ${key}: upgrade rps-bot.`);
  const document = decode(collection, id, text);
  checkId(collection, id);
  return { collection, id, document, entries: entriesOf(collection, id, document) };
}
