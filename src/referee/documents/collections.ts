import type { Collection } from '../../store/types.js';
import { applications } from './application.js';
import { bookings } from './arena.js';
import { bans } from './ban.js';
import { championRoles } from './champion-role.js';
import { erasures } from './erasure.js';
import { games } from './game.js';
import { histories } from './history.js';
import { dailyCaps, pingCooldowns, unplayedChallenges } from './limits.js';
import { memories } from './memory.js';
import { outboxes } from './outbox.js';
import { players } from './player.js';
import { rivalries } from './rivalry.js';
import { pastSeasons } from './season.js';
import { servers } from './server.js';

/** The collections whose documents are deleted at a set time. */
export const EXPIRING: readonly Collection<{ readonly expiresAt: number }>[] = [
  dailyCaps,
  pingCooldowns,
  unplayedChallenges,
  bookings,
];

/** Everything that the bot stores. */
export const COLLECTIONS: readonly Collection<unknown>[] = [
  games,
  players,
  servers,
  rivalries,
  histories,
  pastSeasons,
  championRoles,
  bans,
  memories,
  erasures,
  outboxes,
  applications,
  ...EXPIRING,
];

export function collectionNamed(name: string): Collection<unknown> {
  const collection = COLLECTIONS.find((known) => known.name === name);
  if (!collection) throw new Error(`An index lists a document of an unknown collection, ${name}.`);
  return collection;
}
