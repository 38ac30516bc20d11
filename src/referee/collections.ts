import type { Collection } from '../store/types.js';
import { erasures } from './documents/erasure.js';
import { games } from './documents/game.js';
import { hushes } from './documents/hush.js';
import { memories } from './documents/memory.js';
import { players } from './documents/player.js';
import { quotas } from './documents/quota.js';
import { rivalries } from './documents/rivalry.js';
import { servers } from './documents/server.js';

/** Everything that the bot stores. */
export const COLLECTIONS: readonly Collection<unknown>[] = [
  games,
  players,
  servers,
  rivalries,
  quotas,
  hushes,
  memories,
  erasures,
];
