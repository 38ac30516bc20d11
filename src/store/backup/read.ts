import type { FileHandle } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { checkId, entriesOf, FORMAT_VERSION, keyOf, validate } from '../documents.js';
import { InvalidDocumentError } from '../errors.js';
import type { Collection, IndexEntry } from '../types.js';
import { documentSchema, headerSchema, MAX_LINE_LENGTH, trailerSchema } from './format.js';

const CHUNK_BYTES = 65_536;

interface Line {
  readonly number: number;
  readonly text: string;
  /** How much of the file has been read. */
  readonly bytesRead: number;
}

interface Saved {
  readonly line: Line;
  readonly key: string;
  readonly document: unknown;
  readonly entries: readonly IndexEntry[];
}

/** Why a file is refused, as the end of a sentence that starts with its name. */
export class BadBackup extends Error {}

/** Yields a backup's documents, each checked. It ends without throwing only if the file is whole. */
export async function* readBackup(
  file: FileHandle,
  collections: readonly Collection<unknown>[],
): AsyncIterable<Saved> {
  let count = 0;
  let lastLine = 0;
  let hasEnded = false;
  for await (const line of readLines(file)) {
    if (hasEnded) throw new BadBackup(`line ${line.number} comes after the backup's closing line`);
    const value = parseJson(line.text);
    if (lastLine === 0) checkHeader(value, line);
    else if (typeof value === 'object' && value !== null && 'end' in value) {
      checkTrailer(value, line, count);
      hasEnded = true;
    } else {
      count++;
      yield toSaved(value, line, collections);
    }
    lastLine = line.number;
  }
  if (!hasEnded) throw new BadBackup(lastLine === 0 ? 'it is empty' : `it is cut off after line ${lastLine}`);
}

/**
 * Yields each line that is not blank, trimmed. UTF-16 needs its byte-order mark. Node's `readline` would not do,
 * because it holds a line of any length in memory.
 */
async function* readLines(file: FileHandle): AsyncIterable<Line> {
  const buffer = Buffer.alloc(CHUNK_BYTES);
  await file.read(buffer, 0, 3, 0);
  const decoder = new TextDecoder(getBOMEncoding(buffer) ?? 'utf-8');
  let number = 0;
  let bytesRead = 0;
  let rest = '';

  for (let atEnd = false; !atEnd; ) {
    const { bytesRead: length } = await file.read(buffer, 0, CHUNK_BYTES, bytesRead);
    bytesRead += length;
    atEnd = length === 0;
    const chunk = rest + decoder.decode(buffer.subarray(0, length), { stream: !atEnd });
    // A chunk's last CR waits for the next chunk, which may start with its LF.
    const lines = chunk.split(/\r\n|\n|\r(?!$)/);
    // Only the first line can be longer than a chunk.
    if (lines[0] && lines[0].length > MAX_LINE_LENGTH) {
      const limit = MAX_LINE_LENGTH.toLocaleString('en');
      throw new BadBackup(`line ${number + 1} is longer than the limit of ${limit} characters`);
    }
    rest = atEnd ? '' : (lines.pop() ?? '');
    for (const text of lines.map((line) => line.trim())) {
      number++;
      if (text) yield { number, text, bytesRead };
    }
  }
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

function checkTrailer(value: unknown, { number }: Line, count: number): void {
  const trailer = trailerSchema.safeParse(value).data;
  if (!trailer) throw new BadBackup(`line ${number} is not a valid closing line`);
  if (trailer.documents !== count) {
    throw new BadBackup(`line ${number} counts ${trailer.documents} documents, but the file holds ${count}`);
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
    const name = JSON.stringify(saved.collection.slice(0, 40));
    throw refusal(`has the unknown collection ${name}, perhaps from a newer rps-bot`);
  }
  const { id } = saved;
  try {
    checkId(collection, id);
    const document = validate(collection, id, saved.document);
    return { line, key: keyOf(collection, id), document, entries: entriesOf(collection, id, document) };
  } catch (error) {
    throw error instanceof InvalidDocumentError ? refusal(`is a bad document, as ${error.message}`) : error;
  }
}
