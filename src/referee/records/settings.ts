import type { Store } from '../../store/types.js';
import { banIndex } from '../documents/ban.js';
import { type ChampionRole, championRoles, NO_CHAMPION_ROLE } from '../documents/champion-role.js';
import { loadServer, type ServerSettings, servers } from '../documents/server.js';
import type { Referee } from '../game/referee.js';
import type { Refusal } from '../game/refusals.js';
import { startOfNextMonth } from './seasons.js';

/** All that `/rps-admin settings` shows. */
export interface SettingsOverview {
  readonly settings: ServerSettings;
  readonly role: Pick<ChampionRole, 'roleId' | 'problem'>;
  readonly banned: number;
}

export async function changeSettings(
  { store, now }: Referee,
  guildId: string,
  changes: Partial<ServerSettings>,
): Promise<Refusal | undefined> {
  if (await store.isDamaged(servers, guildId)) return { refused: 'damagedRecord' };
  if (Object.keys(changes).length === 0) return undefined;
  await store.update(guildId, async (transaction) => {
    const server = await loadServer(transaction, guildId);
    const settings = { ...server.settings, ...changes };
    const seasonEndsAt =
      settings.season === 'monthly' ? (server.seasonEndsAt ?? startOfNextMonth(now())) : null;
    transaction.put(servers, guildId, { ...server, settings, seasonEndsAt });
  });
  return undefined;
}

export async function lookUpSettings(store: Store, guildId: string): Promise<SettingsOverview> {
  const [{ settings }, role = NO_CHAMPION_ROLE, banned] = await Promise.all([
    loadServer(store, guildId),
    store.get(championRoles, guildId),
    store.count(banIndex(guildId)),
  ]);
  return { settings, role, banned };
}
