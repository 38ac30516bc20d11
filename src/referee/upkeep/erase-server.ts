// No index lists all of a server's documents, so finding them takes a scan of the whole database.
import { DAY } from '../../base/time.js';
import { readRow } from '../../store/documents.js';
import { withBackend } from '../../store/open.js';
import type { Collection } from '../../store/types.js';
import { bookings } from '../documents/arena.js';
import { bans } from '../documents/ban.js';
import { championRoles } from '../documents/champion-role.js';
import { COLLECTIONS, collectionNamed } from '../documents/collections.js';
import { games } from '../documents/game.js';
import { histories } from '../documents/history.js';
import { DOCUMENTS_PER_BATCH, formatRef, parseRef } from '../documents/indexes.js';
import { dailyCapId, dailyCaps } from '../documents/limits.js';
import { outboxes } from '../documents/outbox.js';
import { players } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import { pastSeasons } from '../documents/season.js';
import { servers } from '../documents/server.js';
import { commit } from '../game/commit.js';
import type { Referee } from '../game/referee.js';
import { queueOnEndIfLive } from '../match/host.js';

type Collections = readonly Collection<unknown>[];
type StoredDocument = ReturnType<typeof readRow>;

/** The id of one of these is its server's, or starts with that. */
const FILED_BY_SERVER: Collections = [
  servers,
  championRoles,
  outboxes,
  players,
  histories,
  rivalries,
  pastSeasons,
];
/** These need not name their server, and are then found through a game or a head-to-head that does. */
const DEPENDENT: Collections = [outboxes, bookings, dailyCaps];

/** Gives each document as `collection/id`. It throws on a damaged one, which could be any server's. */
export async function findServerDocuments(databaseUrl: string, guildId: string): Promise<string[]> {
  const own: StoredDocument[] = [];
  const candidates: string[] = [];
  const daysWithCaps = new Set<number>();
  await withBackend(databaseUrl, { create: false }, async (backend) => {
    for await (const rows of backend.scan()) {
      for (const stored of rows.map((row) => readRow(row, COLLECTIONS))) {
        const { collection, id, document } = stored;
        if (serverOf(stored) === guildId) own.push(stored);
        else if (DEPENDENT.includes(collection)) candidates.push(refTo(collection, id));
        if (collection === dailyCaps) daysWithCaps.add(dailyCaps.schema.parse(document).expiresAt - DAY);
      }
    }
  });
  const dependents = new Set(own.flatMap((stored) => dependentsOf(stored, guildId, [...daysWithCaps])));
  return [
    ...own.map(({ collection, id }) => refTo(collection, id)),
    ...candidates.filter((ref) => dependents.has(ref)),
  ];
}

/** In reverse, so that a run which is cut off leaves the documents that lead the next one to the rest. */
export async function discardAll(referee: Referee, found: readonly string[]): Promise<void> {
  const refs = found.toReversed().map(parseRef);
  for (let start = 0; start < refs.length; start += DOCUMENTS_PER_BATCH) {
    const batch = refs.slice(start, start + DOCUMENTS_PER_BATCH);
    await commit(referee, 'erase', null, (tx) =>
      Promise.all(
        batch.map(async ({ collection, id }) => {
          if (collection === games.name) await queueOnEndIfLive(tx, id);
          await tx.discard(collectionNamed(collection), id);
        }),
      ),
    );
  }
  await referee.store.purge();
}

function serverOf({ collection, id, document }: StoredDocument): string | null | undefined {
  if (collection === games) return games.schema.parse(document).place.guildId;
  if (collection === bans) return bans.schema.parse(document).guildId;
  return FILED_BY_SERVER.includes(collection) ? id.split(':')[0] : undefined;
}

function dependentsOf(
  { collection, id, document }: StoredDocument,
  guildId: string,
  days: number[],
): string[] {
  if (collection === games)
    return [refTo(outboxes, id), refTo(bookings, games.schema.parse(document).place.channelId)];
  if (collection !== rivalries) return [];
  const { userIds } = rivalries.schema.parse(document);
  return days.map((day) => refTo(dailyCaps, dailyCapId(guildId, userIds, day)));
}

const refTo = ({ name }: Collection<unknown>, id: string): string => formatRef({ collection: name, id });
