import { z } from 'zod';
import type { Collection } from '../../store/types.js';
import { id, list, SNOWFLAKE, time } from './fields.js';
import { clockEntry, userEntries } from './indexes.js';

const ROLE_PROBLEMS = ['permission', 'noRole', 'noMember', 'twoFactor', 'other'] as const;
export type RoleProblem = (typeof ROLE_PROBLEMS)[number];

const grant = z.object({
  roleId: id,
  userId: id,
  /** An erased user's id stays only until Discord has answered the request to take their role. */
  isErased: z.boolean(),
});

const schema = z.object({
  roleId: id.nullable(),
  /** Who should have the role. */
  championId: id.nullable(),
  /** Every role that Discord may have given for us. One is listed before it is asked for, and until it is taken back. */
  grants: list(grant).default([]),
  /** An earlier release set this while Discord had yet to be told of a change. It is moved into the outbox. */
  syncAt: time.nullable(),
  /** Why Discord refused the latest change. */
  problem: z.enum(ROLE_PROBLEMS).nullable(),
});

export type Grant = z.infer<typeof grant>;
export type ChampionRole = z.infer<typeof schema>;

export const NO_CHAMPION_ROLE: ChampionRole = {
  roleId: null,
  championId: null,
  grants: [],
  syncAt: null,
  problem: null,
};

/**
 * A server's champion role, by the server's id. A title only changes this document, and the outbox tells
 * Discord afterwards, so neither a refusal nor a crash can harm a result.
 */
export const championRoles: Collection<ChampionRole> = {
  name: 'role',
  schema,
  idPattern: SNOWFLAKE,
  indexes({ championId, grants, syncAt }, id) {
    const ref = { collection: championRoles.name, id };
    const holders = grants.filter(({ isErased }) => !isErased).map(({ userId }) => userId);
    return [
      ...userEntries(ref, [championId, ...holders]),
      ...(syncAt === null ? [] : [clockEntry(ref, syncAt, id)]),
    ];
  },
};
