import { isBanned } from '../documents/ban.js';
import { championRoles } from '../documents/champion-role.js';
import type { GameFields } from '../documents/game-fields.js';
import { loadPlayer, savePlayer } from '../documents/player.js';
import { loadServer, servers } from '../documents/server.js';
import type { GameTransaction } from '../game/commit.js';
import type { ChampionResult } from '../game/events.js';
import { saveChampionRole } from './champion-role.js';

const LATEST_CHAMPIONS_KEPT = 3;
const CHAMPIONS_KEPT_PER_SEASON = 20;

export async function awardTitle(
  tx: GameTransaction,
  { id, kind, place: { guildId, channelId } }: GameFields & Pick<ChampionResult, 'kind'>,
  winnerId: string,
): Promise<void> {
  // A ban ends its player's games one by one, and this one may have finished first.
  if (guildId === null || (await isBanned(tx, guildId, winnerId))) return;
  const [player, server, role] = await Promise.all([
    loadPlayer(tx, guildId, winnerId),
    loadServer(tx, guildId),
    tx.get(championRoles, guildId),
  ]);
  const putFirst = (userIds: readonly string[], most: number): string[] =>
    [...new Set([winnerId, ...userIds])].slice(0, most);
  savePlayer(tx, { ...player, titles: player.titles + 1 });
  tx.put(servers, guildId, {
    ...server,
    champions: putFirst(server.champions, LATEST_CHAMPIONS_KEPT),
    seasonChampions: putFirst(server.seasonChampions, CHAMPIONS_KEPT_PER_SEASON),
  });
  if (role?.roleId) await saveChampionRole(tx, guildId, { ...role, championId: winnerId });
  tx.afterCommit.push(() => tx.referee.onChampion({ id, kind, guildId, channelId, winnerId }));
}
