import { z } from 'zod';
import { DAY } from '../../base/time.js';
import { runningBouts } from '../../rules/bracket.js';
import { bracket, count, id, list, points, time, variant } from './fields.js';
import { gameFields, type Indexing, nextDueIn, turnLength } from './game-fields.js';

/** One document holds all of a tournament's running duels, so a stage ends and the next begins in one commit. */
export const tournamentSchema = gameFields.extend({
  kind: z.literal('tournament'),
  phase: z.enum(['lobby', 'lapsed', 'cancelled', 'playing', 'over']),
  /** Here and in `entrants`, null stands for a user who was erased. */
  hostId: id.nullable(),
  /** In order of joining, and from the start in order of seed. */
  entrants: list(id.nullable()),
  points,
  variant,
  closesAt: time,
  bracket,
  /** True if, at its start, too few of its players had accounts a week old for it to give a title. */
  hadTooFewForTitle: z.boolean().default(false),
  cancelledBy: id.nullable().default(null),
  /** The seeds of those whom a ban removed. */
  bannedSeeds: list(count).default([]),
});

export type Tournament = z.infer<typeof tournamentSchema>;

/** Lists a channel's live tournaments, oldest first. */
export function tournamentIndex(channelId: string): string {
  return `tournaments:${channelId}`;
}

export const tournamentIndexing: Indexing<Tournament> = {
  usersNamed: (game) => [game.hostId, game.cancelledBy, ...game.entrants],
  nextDue(game) {
    if (game.phase === 'lobby') return { dueAt: game.closesAt, grace: turnLength(game) };
    const duels = runningBouts(game.bracket).map(({ duel }) => duel);
    return nextDueIn(game, duels);
  },
  listedIn: (game) =>
    game.endedAt === null ? [{ index: tournamentIndex(game.place.channelId), score: game.closesAt }] : [],
  keptAfterEnd: () => DAY,
};
