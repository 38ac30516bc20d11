import { z } from 'zod';
import { FORMAT_VERSION } from '../documents.js';

export const MAX_LINE_LENGTH = 1_000_000;

export const headerSchema = z.object({ backup: z.literal('rps-bot'), format: z.int().positive() });
export const documentSchema = z.object({ collection: z.string(), id: z.string(), document: z.unknown() });
export const trailerSchema = z.object({ end: z.literal(true), documents: z.int().nonnegative() });

export function headerLine(createdAt: Date): string {
  return toLine({ backup: 'rps-bot', format: FORMAT_VERSION, createdAt });
}

export function documentLine(collection: string, id: string, document: unknown): string {
  return toLine({ collection, id, document });
}

export function trailerLine(documents: number): string {
  return toLine({ end: true, documents });
}

/** Pure ASCII, which no editor or shell can damage by guessing at a code page. */
function toLine(value: object): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(/[\u0080-\uffff]/g, escaped)}\n`;
}
