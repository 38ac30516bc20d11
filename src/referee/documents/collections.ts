import type { Collection } from '../../store/types.js';
import { erasures } from './erasure.js';
import { games } from './game.js';
import { hushes } from './hush.js';
import { memories } from './memory.js';
import { players } from './player.js';
import { quotas } from './quota.js';
import { rivalries } from './rivalry.js';
import { servers } from './server.js';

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
