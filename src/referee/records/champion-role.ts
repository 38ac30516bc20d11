import { isDeepStrictEqual } from 'node:util';
import type { Store } from '../../store/types.js';
import {
  type ChampionRole,
  championRoles,
  type Grant,
  NO_CHAMPION_ROLE,
  type RoleProblem,
} from '../documents/champion-role.js';
import { loadServer } from '../documents/server.js';
import { commit, type GameTransaction } from '../game/commit.js';
import { addToOutbox } from '../game/outbox.js';
import type { Referee } from '../game/referee.js';

/** Gives or takes a role. It resolves to why Discord refused, if it did, and throws on a fault that may pass. */
export type ChangeRole = (
  change: 'give' | 'take',
  guildId: string,
  grant: Grant,
) => Promise<RoleProblem | null>;

/** Stores who should have the role. Discord is told through the outbox. */
export function saveChampionRole(tx: GameTransaction, guildId: string, role: ChampionRole): Promise<void> {
  tx.put(championRoles, guildId, { ...role, syncAt: null });
  return addToOutbox(tx, guildId, guildId, { about: 'championRole', dueAt: tx.now, failures: 0 });
}

/** The latest champion gets a new role at once. Null unsets it, and takes it from them. */
export function setChampionRole(referee: Referee, guildId: string, roleId: string | null): Promise<void> {
  return commit(referee, guildId, null, async (tx) => {
    const [server, role = NO_CHAMPION_ROLE] = await Promise.all([
      loadServer(tx, guildId),
      tx.get(championRoles, guildId),
    ]);
    const championId = roleId && (server.champions[0] ?? null);
    await saveChampionRole(tx, guildId, { ...role, roleId, championId, problem: null });
  });
}

/** Takes the role from a user who is banned or erased, if it is theirs, and gives it to the champion before. */
export async function takeRoleFrom(
  tx: GameTransaction,
  guildId: string,
  userId: string,
  { isErased }: { isErased: boolean },
): Promise<void> {
  const role = await tx.get(championRoles, guildId);
  if (!role) return;
  const isChampion = role.championId === userId;
  const isTheirs = (grant: Grant): boolean => grant.userId === userId;
  if (!isChampion && !role.grants.some(isTheirs)) return;
  const before = (await loadServer(tx, guildId)).champions.find((champion) => champion !== userId);
  await saveChampionRole(tx, guildId, {
    ...role,
    championId: isChampion ? (before ?? null) : role.championId,
    grants: role.grants.map((grant) => (isErased && isTheirs(grant) ? { ...grant, isErased } : grant)),
  });
}

/** Brings Discord into line with the stored role. It can be cut off anywhere, since each call can be made twice. */
export async function syncChampionRole(store: Store, guildId: string, changeRole: ChangeRole): Promise<void> {
  const plan = await planSync(store, guildId);
  if (!plan) return;
  const { role, wanted, outdated, isFirstTry } = plan;

  const grants: Grant[] = [];
  let problem: RoleProblem | null = null;
  for (const grant of outdated) {
    const refused = await changeRole('take', guildId, grant);
    // A member who has left, or a role that was deleted, leaves nothing to take back.
    if (refused === null || refused === 'noMember' || refused === 'noRole') continue;
    problem = refused;
    if (!grant.isErased) grants.push(grant);
  }
  if (wanted) {
    const refused = await changeRole('give', guildId, wanted);
    problem = refused ?? problem;
    // After a refusal, they can have the role only from an earlier try.
    if (refused === null || !isFirstTry) grants.push(wanted);
  }

  await store.update(guildId, async (transaction) => {
    // A change that came meanwhile has an outbox entry of its own, which does all of this again.
    if (isDeepStrictEqual(await transaction.get(championRoles, guildId), role))
      transaction.put(championRoles, guildId, { ...role, grants, problem });
  });
  if (outdated.some(({ isErased }) => isErased)) await store.purge();
}

interface Plan {
  readonly role: ChampionRole;
  readonly wanted: Grant | undefined;
  readonly outdated: readonly Grant[];
  readonly isFirstTry: boolean;
}

/** Stores the grant before Discord is asked for it, so that it is taken back even if the answer is lost. */
function planSync(store: Store, guildId: string): Promise<Plan | undefined> {
  return store.update(guildId, async (transaction) => {
    const before = await transaction.get(championRoles, guildId);
    if (!before) return undefined;
    const { roleId, championId } = before;
    const wanted = roleId && championId ? { roleId, userId: championId, isErased: false } : undefined;
    const outdated = before.grants.filter((grant) => grant.roleId !== roleId || grant.userId !== championId);
    const role = { ...before, grants: wanted ? [...outdated, wanted] : outdated };
    transaction.put(championRoles, guildId, role);
    return { role, wanted, outdated, isFirstTry: outdated.length === before.grants.length };
  });
}
