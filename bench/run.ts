// `npm run bench` runs the short parts, `-- --full` all of them, and `-- duels memory` those that are named.
import { availableParallelism, cpus } from 'node:os';
import { benchArena, benchRedisArena } from './arena.js';
import { benchBackup, benchRedisBackup } from './backup.js';
import { benchCard } from './card.js';
import { benchClocks } from './clocks.js';
import { benchCrowded } from './crowded.js';
import { benchDuels } from './duels.js';
import { benchGroup, benchRedisGroup } from './group.js';
import { benchHoard } from './hoard.js';
import { benchLeaderboard, benchPostgresLeaderboard, benchSeason } from './ladder.js';
import { benchMemory } from './memory.js';
import { benchConnections, benchIdleMemory, benchIdleRedis } from './quiet.js';
import { endPart } from './stage.js';
import { benchKeyvStart, benchKeyvs, benchServers } from './stores.js';

const SHORT = { card: benchCard, duels: benchDuels, leaderboard: benchLeaderboard, clocks: benchClocks };
const LONG = {
  memory: benchMemory,
  season: benchSeason,
  crowded: benchCrowded,
  hoard: benchHoard,
  backup: benchBackup,
  servers: benchServers,
  keyvs: benchKeyvs,
  'keyv-start': benchKeyvStart,
  'postgres-leaderboard': benchPostgresLeaderboard,
  'redis-backup': benchRedisBackup,
  group: benchGroup,
  'redis-group': benchRedisGroup,
  arena: benchArena,
  'redis-arena': benchRedisArena,
  connections: benchConnections,
  'idle-memory': benchIdleMemory,
  'idle-redis': benchIdleRedis,
};
const PARTS = new Map(Object.entries({ ...SHORT, ...LONG }));

const asked = process.argv.slice(2).flatMap((word) => (word === '--full' ? [...PARTS.keys()] : word));
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(
    `There is no part called "${unknown}": write --full, or any of ${[...PARTS.keys()].join(', ')}.`,
  );
  process.exit(1);
}

// The scratch databases run to gigabytes.
process.once('SIGINT', () => void endPart().finally(() => process.exit(130)));

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of new Set(asked.length > 0 ? asked : Object.keys(SHORT))) {
  console.log();
  await PARTS.get(name)?.().finally(endPart);
}
