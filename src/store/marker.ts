import { z } from 'zod';
import { OperatorError } from '../base/operator-error.js';
import type { FullBackend } from './backend.js';
import { FORMAT_VERSION } from './documents.js';
import { deserialize, serialize } from './text.js';

/** The marker records the store's format. Its key has no version in it, so that every release finds it. */
export const MARKER_KEY = 'format';

const markerSchema = z.object({ version: z.int().positive(), restoring: z.boolean().optional() });

type State = 'new' | 'ready' | 'restoring';

export class UnfinishedRestoreError extends OperatorError {}

/** Refuses a store that a newer release has written. */
export async function readState(backend: FullBackend): Promise<State> {
  const [text] = await backend.read([MARKER_KEY]);
  if (text === undefined) return 'new';
  const marker = parseMarker(text);
  const database = `The database at ${backend.location}`;
  if (!marker) {
    throw new OperatorError(`${database} has a damaged format marker: restore a backup into a new database.`);
  }
  if (marker.version > FORMAT_VERSION) {
    throw new OperatorError(
      `${database} has format ${marker.version}, and this release reads only format ${FORMAT_VERSION}: upgrade rps-bot.`,
    );
  }
  return marker.restoring ? 'restoring' : 'ready';
}

/** As `readState`, but also refuses what an interrupted restore left. */
export async function readUsableState(backend: FullBackend): Promise<State> {
  const state = await readState(backend);
  if (state !== 'restoring') return state;
  throw new UnfinishedRestoreError(
    `The database at ${backend.location} holds an unfinished restore: restore the backup again.`,
  );
}

/** False if the store was not in the state `from`. */
export function changeState(backend: FullBackend, from: State, to: State): Promise<boolean> {
  return backend.commit({
    expected: new Map([[MARKER_KEY, markerText(from)]]),
    writes: new Map([[MARKER_KEY, markerText(to)]]),
    removed: [],
    added: [],
  });
}

function markerText(state: State): string | undefined {
  if (state === 'new') return undefined;
  return serialize({ version: FORMAT_VERSION, restoring: state === 'restoring' || undefined });
}

function parseMarker(text: string): z.infer<typeof markerSchema> | undefined {
  try {
    return markerSchema.parse(deserialize(text));
  } catch {
    return undefined;
  }
}
