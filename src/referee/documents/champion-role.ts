import { z } from 'zod';
import type { Collection, Transaction } from '../../store/types.js';
import { id, SNOWFLAKE, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

export const ROLE_PROBLEMS = ['permission', 'noRole', 'noMember', 'twoFactor', 'other'] as const;
export type RoleProblem = (typeof ROLE_PROBLEMS)[number];

const schema = z.object({
  roleId: id.nullable(),
  /** Who should have the role. */
  championId: id.nullable(),
  /** What Discord was last asked to grant. Once it differs from the two above, it is taken back within moments. */
  granted: z.object({ roleId: id, userId: id }).nullable(),
  /** Set while Discord has yet to be told of a change. */
  syncAt: time.nullable(),
  /** Why Discord refused the latest change. */
  problem: z.enum(ROLE_PROBLEMS).nullable(),
});

export type ChampionRole = z.infer<typeof schema>;

export const NO_CHAMPION_ROLE: ChampionRole = {
  roleId: null,
  championId: null,
  granted: null,
  syncAt: null,
  problem: null,
};

/**
 * A server's champion role, by the server's id. A title only changes this document, and its alarm tells
 * Discord afterwards, so neither a refusal nor a crash can harm a result.
 */
export const championRoles: Collection<ChampionRole> = {
  name: 'role',
  schema,
  idPattern: SNOWFLAKE,
  indexes({ championId, syncAt }, id) {
    const ref = { collection: championRoles.name, id };
    return [...userEntries(ref, [championId]), ...(syncAt === null ? [] : [clockEntry(ref, syncAt, id)])];
  },
};

/** Takes the role from a user who is banned or erased, if it is theirs. */
export async function takeRoleFrom(
  transaction: Transaction,
  guildId: string,
  userId: string,
  now: number,
): Promise<void> {
  const role = await transaction.get(championRoles, guildId);
  if (role?.championId === userId)
    transaction.put(championRoles, guildId, { ...role, championId: null, syncAt: now });
}
