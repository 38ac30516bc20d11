import { z } from 'zod';
import { DAY, SECOND, WEEK } from '../../base/time.js';
import type { Duel } from '../../rules/duel.js';
import { count, gameId, id, list, time } from './fields.js';
import { messageFields } from './messages.js';

const place = z.object({
  guildId: id.nullable(),
  channelId: id,
  /** The shard key: the server id that decides which shard runs the game's clocks. */
  route: id,
});

/** The fields that every kind of game has. */
export const gameFields = z.object({
  id: gameId,
  place,
  language: z.string(),
  /** Rises with every change that a board would show. */
  version: count,
  turnSeconds: count,
  ...messageFields.shape,
  /** The display names of those who have acted, by user id. */
  names: z.record(id, z.string()).default({}),
  /** The ids of the latest actions, so that one which arrives twice counts once. */
  recentActions: list(z.string()).default([]),
  /** How far our clock was ahead of Discord's at the latest action. */
  clockSkew: z.int().default(0),
  /** See `deletedSoonAfterEnd`. The name is that of the stored format. */
  keptBriefly: z.boolean().default(false),
  endedAt: time.nullable(),
});

export type Place = z.infer<typeof place>;
export type GameFields = z.infer<typeof gameFields>;

/** The next moment at which something happens in a live game, even if nobody acts. */
export interface Due {
  readonly dueAt: number;
  /** How long the bot must have been serving players, without a break, before it may happen. */
  readonly grace: number;
}

/** What the indexes need to know about one kind of game. */
export interface Indexing<G> {
  usersNamed(game: G): readonly (string | null)[];
  nextDue(game: G): Due;
  /** The other indexes that list the game. */
  listedIn(game: G): readonly { readonly index: string; readonly score: number }[];
  keptAfterEnd(game: G): number;
}

/**
 * A finished game stays for a day, so that a press can still bring an outdated board up to date. One that
 * people come back to later stays for two weeks.
 */
export function keptLongerIf(isRevisited: boolean): number {
  return isRevisited ? 2 * WEEK : DAY;
}

export function turnLength(game: Pick<GameFields, 'turnSeconds'>): number {
  return game.turnSeconds * SECOND;
}

/** A reminder comes when a third of the turn is left. */
export function timeToReminder(game: Pick<GameFields, 'turnSeconds'>): number {
  return Math.floor((turnLength(game) * 2) / 3);
}

/** The earliest reminder or deadline among a game's running duels. */
export function nextDueIn(game: GameFields, duels: readonly Duel[]): Due {
  const deadline = Math.min(...duels.map(({ turn }) => turn.deadline));
  const remindAt = Math.min(...duels.map(({ turn }) => turn.remindAt ?? Infinity));
  return remindAt < deadline
    ? { dueAt: remindAt, grace: timeToReminder(game) }
    : { dueAt: deadline, grace: turnLength(game) };
}
