import { z } from 'zod';
import { FINDS, GROUP_END_REASONS, type Group } from '../../rules/group.js';
import { count, id, list, move, moveCounts, time, variant } from './fields.js';
import { gameFields, type Indexing, keptLongerIf, turnLength } from './game-fields.js';

const group: z.ZodType<Group> = z.object({
  variant,
  find: z.enum(FINDS),
  stillIn: list(id),
  throws: z.record(id, move),
  rounds: count,
  replays: count,
  lastRound: z
    .object({
      counts: moveCounts,
      idle: count,
      players: list(z.object({ userId: id, move: move.nullable(), wasIdle: z.boolean() })).default([]),
    })
    .nullable(),
  ending: z.object({ reason: z.enum(GROUP_END_REASONS), found: id.nullable() }).nullable(),
});

export const groupSchema = gameFields.extend({
  kind: z.literal('group'),
  phase: z.enum(['playing', 'over']),
  /** Null once the host has been erased. */
  hostId: id.nullable(),
  stake: z.string().nullable(),
  /** Who wrote the stake, if Rematch copied it from an earlier group. Otherwise the host did. */
  stakeAuthorId: id.nullable().default(null),
  /** Everyone who threw in the first round, in the order of their throws. */
  playerIds: list(id),
  group,
  turn: z.object({ version: count, openedAt: time, deadline: time, shown: z.boolean() }),
  /** True if a ban or an erasure has taken a player out of the round that is open, or that ended the game. */
  hasLostPlayer: z.boolean().default(false),
  /** The group that this one's Rematch button last opened. */
  rematchId: id.nullable(),
  /** The group whose Rematch button opened this one. */
  rematchOf: id.nullable().default(null),
});

/** Stands for a stake whose author has been erased. */
export const ERASED_STAKE = '…';

export type GroupGame = z.infer<typeof groupSchema>;

/** Lists a channel's open groups. */
export function groupIndex(channelId: string): string {
  return `groups:${channelId}`;
}

export const groupIndexing: Indexing<GroupGame> = {
  usersNamed: (game) => [game.hostId, game.stakeAuthorId, ...game.playerIds],
  nextDue: (game) => ({ dueAt: game.turn.deadline, grace: turnLength(game) }),
  listedIn: (game) =>
    game.endedAt === null ? [{ index: groupIndex(game.place.channelId), score: game.turn.openedAt }] : [],
  keptAfterEnd: (game) => keptLongerIf(game.stake !== null),
};
