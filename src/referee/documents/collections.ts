import type { Collection } from '../../store/types.js';
import { dailyCaps } from './daily-cap.js';
import { erasures } from './erasure.js';
import { games } from './game.js';
import { memories } from './memory.js';
import { pingCooldowns } from './ping-cooldown.js';
import { players } from './player.js';
import { rivalries } from './rivalry.js';
import { servers } from './server.js';

/** Everything that the bot stores. */
export const COLLECTIONS: readonly Collection<unknown>[] = [
  games,
  players,
  servers,
  rivalries,
  dailyCaps,
  pingCooldowns,
  memories,
  erasures,
];
