import {
  type ChampionRole,
  championRoles,
  NO_CHAMPION_ROLE,
  type RoleProblem,
} from '../documents/champion-role.js';
import { loadServer } from '../documents/server.js';
import type { Referee } from '../game/referee.js';

/** Gives or takes a role. It resolves to why Discord refused, if it did, and throws on a fault that may pass. */
export type ChangeRole = (
  change: 'give' | 'take',
  guildId: string,
  grant: NonNullable<ChampionRole['granted']>,
) => Promise<RoleProblem | null>;

/** The latest champion gets a new role at once. Null unsets it, and takes it from them. */
export function setChampionRole(
  { store, now }: Referee,
  guildId: string,
  roleId: string | null,
): Promise<void> {
  return store.update(guildId, async (transaction) => {
    const [server, role = NO_CHAMPION_ROLE] = await Promise.all([
      loadServer(transaction, guildId),
      transaction.get(championRoles, guildId),
    ]);
    const championId = roleId && (server.champions[0] ?? null);
    transaction.put(championRoles, guildId, { ...role, roleId, championId, syncAt: now(), problem: null });
  });
}

/** Brings Discord into line with the stored role. Both calls can safely be made twice. */
export async function syncChampionRole(
  { store }: Referee,
  guildId: string,
  changeRole: ChangeRole,
): Promise<void> {
  const role = await store.get(championRoles, guildId);
  if (!role || role.syncAt === null) return;
  const { roleId, championId, granted } = role;
  const wanted = roleId && championId ? { roleId, userId: championId } : null;
  const isOutdated = granted && (granted.roleId !== roleId || granted.userId !== championId);
  const takeProblem = isOutdated ? await changeRole('take', guildId, granted) : null;
  const giveProblem = wanted && (await changeRole('give', guildId, wanted));
  // A member who has left, or a role that was deleted, leaves nothing to take back.
  const problem =
    giveProblem ?? (takeProblem === 'noMember' || takeProblem === 'noRole' ? null : takeProblem);

  await store.update(guildId, async (transaction) => {
    const latest = await transaction.get(championRoles, guildId);
    if (!latest) return;
    const hasChangedAgain = latest.roleId !== roleId || latest.championId !== championId;
    transaction.put(championRoles, guildId, {
      ...latest,
      granted: wanted,
      problem,
      syncAt: hasChangedAgain ? latest.syncAt : null,
    });
  });
}
