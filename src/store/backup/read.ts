import type { FileHandle } from 'node:fs/promises';
import { checkId, entriesOf, FORMAT_VERSION, keyOf, validate } from '../documents.js';
import { InvalidDocumentError } from '../errors.js';
import type { Collection, IndexEntry } from '../types.js';
import { documentSchema, headerSchema, trailerSchema } from './format.js';
import { BadBackup, type Line, readLines } from './lines.js';

interface Saved {
  readonly line: Line;
  readonly key: string;
  readonly document: unknown;
  readonly entries: readonly IndexEntry[];
}

/** Yields a backup's documents, each checked. It ends without throwing only if the file is whole. */
export async function* readBackup(
  file: FileHandle,
  collections: readonly Collection<unknown>[],
): AsyncIterable<Saved> {
  let part: 'header' | 'documents' | 'end' = 'header';
  let count = 0;
  let lastLine = 0;
  for await (const line of readLines(file)) {
    lastLine = line.number;
    if (part === 'end') throw new BadBackup(`line ${line.number} comes after the backup's closing line`);
    const value = parseJson(line.text);
    if (part === 'header') {
      checkHeader(value, line);
      part = 'documents';
    } else if (typeof value === 'object' && value !== null && 'end' in value) {
      checkTrailer(value, line, count);
      part = 'end';
    } else {
      count++;
      yield toSaved(value, line, collections);
    }
  }
  if (part === 'header') throw new BadBackup('it is empty');
  if (part === 'documents') throw new BadBackup(`it is cut off after line ${lastLine}`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function checkHeader(value: unknown, line: Line): void {
  const header = headerSchema.safeParse(value).data;
  if (line.text.includes('\0') && line.text.replaceAll('\0', '').startsWith('{')) {
    throw new BadBackup('it looks like UTF-16 without a byte-order mark, so save it as UTF-8');
  }
  if (!header) throw new BadBackup(`line ${line.number} is not the header that "rps-bot backup" writes`);
  if (header.format > FORMAT_VERSION) {
    throw new BadBackup(`it has the newer format ${header.format}, so upgrade rps-bot to read it`);
  }
}

function checkTrailer(value: unknown, line: Line, count: number): void {
  const trailer = trailerSchema.safeParse(value).data;
  if (!trailer) throw new BadBackup(`line ${line.number} is not a valid closing line`);
  if (trailer.documents !== count) {
    throw new BadBackup(
      `line ${line.number} counts ${trailer.documents} documents, but the file holds ${count}`,
    );
  }
}

function toSaved(value: unknown, line: Line, collections: readonly Collection<unknown>[]): Saved {
  const refusal = (reason: string) => new BadBackup(`line ${line.number} ${reason}`);
  if (value === undefined) throw refusal('is not JSON, so the file is damaged or cut off');
  // The decoder puts this character in place of a bad byte. A backup writes a real one as an escape.
  if (line.text.includes('\ufffd')) throw refusal('has bytes that are not text');
  const saved = documentSchema.safeParse(value).data;
  if (!saved) throw refusal('is not a document with a collection and an id');
  const collection = collections.find(({ name }) => name === saved.collection);
  if (!collection) {
    throw refusal(
      `has the unknown collection ${JSON.stringify(saved.collection.slice(0, 40))}, perhaps from a newer rps-bot`,
    );
  }
  try {
    checkId(collection, saved.id);
    const document = validate(collection, saved.id, saved.document);
    return {
      line,
      key: keyOf(collection, saved.id),
      document,
      entries: entriesOf(collection, saved.id, document),
    };
  } catch (error) {
    throw error instanceof InvalidDocumentError ? refusal(`is a bad document, as ${error.message}`) : error;
  }
}
