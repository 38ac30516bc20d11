import { createInterface } from 'node:readline';
import { OperatorError } from '../src/base/operator-error.js';
import { offlineReferee } from '../src/game-service.js';
import { countDocuments } from '../src/host/progress.js';
import { DEFAULTS, loadDatabaseUrl } from '../src/host/settings.js';
import { userIndex } from '../src/referee/documents/indexes.js';
import { discardAll, findServerDocuments } from '../src/referee/upkeep/erase-server.js';
import { beginErasure, continueErasure } from '../src/referee/upkeep/erasure.js';
import { CorruptPageError, DAMAGE_REMEDY, InvalidDocumentError, StoreError } from '../src/store/errors.js';
import { type OpenedStore, openStore } from '../src/store/open.js';

/** A running bot may write while a server is erased, so the search is repeated, up to this many times. */
const MOST_PASSES = 3;

type Flags = { user?: string; server?: string; yes: boolean };

export async function erase({ user, server, yes }: Flags): Promise<void> {
  if (!user && !server) throw new OperatorError('Say what to erase: add --user <id> or --server <id>.');
  if (!yes && !process.stdin.isTTY)
    throw new OperatorError(
      'Nothing was erased, as there is no terminal to ask in: add --yes if you are sure.',
    );
  const databaseUrl = loadDatabaseUrl();
  const store = await openStore(databaseUrl, { create: false });
  try {
    if (user) await eraseUser(store, user, yes);
    if (server) await eraseServer(store, databaseUrl, server, yes);
  } catch (error) {
    throw explain(error);
  } finally {
    await store.close();
  }
}

async function eraseUser(store: OpenedStore, userId: string, yes: boolean): Promise<void> {
  const documents = await store.count(userIndex(userId));
  await confirm(`user ${userId}`, documents, store, yes);
  // A bot finds what this leaves in the outbox by its alarm. A board catches up at its next press.
  const referee = offlineReferee({ store, log: console, turnSeconds: DEFAULTS.turnSeconds, rateLimit: 0 });
  await beginErasure(referee, userId);
  while (!(await continueErasure(referee, userId)));
  console.log(`Erased user ${userId} from ${countDocuments(documents)} in ${store.location}.`);
}

async function eraseServer(
  store: OpenedStore,
  databaseUrl: string,
  guildId: string,
  yes: boolean,
): Promise<void> {
  const find = () => findServerDocuments(databaseUrl, guildId);
  let found = await find();
  await confirm(`server ${guildId}`, found.length, store, yes);
  const referee = offlineReferee({ store, log: console, turnSeconds: DEFAULTS.turnSeconds, rateLimit: 0 });
  let documents = 0;
  for (let pass = 0; pass < MOST_PASSES && found.length > 0; pass++) {
    await discardAll(referee, found);
    documents += found.length;
    found = await find();
  }
  console.log(`Erased ${countDocuments(documents)} of server ${guildId} from ${store.location}.`);
  if (found.length > 0)
    throw new OperatorError(
      'People are still playing there: remove the bot from the server, then erase again.',
    );
}

async function confirm(
  who: string,
  documents: number,
  { location }: OpenedStore,
  yes: boolean,
): Promise<void> {
  if (documents === 0) {
    throw new OperatorError(
      `Nothing is stored about ${who} in ${location}: check the id, and whether it is a user's or a server's.`,
    );
  }
  if (yes) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const question = `Erase ${who} (${countDocuments(documents)}) from ${location} for good? [y/N] `;
  // Ctrl-C and Ctrl-D close the prompt without an answer.
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve('')).question(question, resolve);
  });
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new OperatorError('Nothing was erased.');
}

function explain(error: unknown): unknown {
  if (error instanceof CorruptPageError) return new OperatorError(error.message);
  if (error instanceof InvalidDocumentError)
    return new OperatorError(`The erasure stopped, as ${error.message}: ${DAMAGE_REMEDY}. Then erase again.`);
  if (error instanceof StoreError)
    return new OperatorError(`The erasure stopped, as the database failed (${error.message}): erase again.`);
  return error;
}
