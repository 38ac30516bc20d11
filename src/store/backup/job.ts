import type { Address } from '../open.js';
import type { Collection } from '../types.js';

/** A backup or a restore. */
export interface Job {
  readonly databaseUrl: Address;
  readonly file: string;
  readonly collections: readonly Collection<unknown>[];
  /** True inside a host's process, whose signals are not ours to handle. */
  readonly isMounted?: boolean;
  /** `fraction` is given where the total is known. */
  onProgress?(stage: string, documents: number, fraction?: number): void;
  onNotice?(sentence: string): void;
}

export interface Outcome {
  readonly documents: number;
  readonly location: string;
}
