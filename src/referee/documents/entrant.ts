import { z } from 'zod';
import { DAY } from '../../base/time.js';
import { type Sheet, standingOf } from '../../rules/arena.js';
import { ARENA_GRACE } from './arena.js';
import { count, duel, id, move, pair, points, time, variant } from './fields.js';
import { gameFields, type Indexing, turnLength } from './game-fields.js';
import { unrated } from './match.js';
import { canShow } from './messages.js';

const sheet: z.ZodType<Sheet> = z.object({
  score: count,
  wins: count,
  losses: count,
  streak: count,
  reachedAfter: count,
});

/** Both players hold the match, each from their own side: they are seat 0, and only their own move is in it. */
const match = z.object({
  id: z.string(),
  opponentId: id,
  duel,
  /** True once the round has been drawn a second time, because it had not reached the player. */
  wasRedrawn: z.boolean(),
});

const lastMatch = z.object({
  /** Null for an opponent who was erased. */
  opponentId: id.nullable(),
  outcome: z.enum(['won', 'lost', 'void']),
  score: pair(count),
  lastRound: pair(move).nullable(),
  gained: count,
  unrated: unrated.nullable(),
});

/** One player's part in an arena. It is a game of its own, whose private board follows them from match to match. */
export const entrantSchema = gameFields.extend({
  kind: z.literal('entrant'),
  phase: z.enum(['waiting', 'playing', 'finished', 'cancelled', 'banned']),
  arenaId: id,
  userId: id,
  points,
  variant,
  /** The arena's times, as they stood when this was last written. */
  startsAt: time,
  endsAt: time,
  sheet,
  rank: count,
  isPaused: z.boolean(),
  freeSince: time,
  match: match.nullable(),
  lastMatch: lastMatch.nullable(),
});

export type Entrant = z.infer<typeof entrantSchema>;
export type ArenaMatch = z.infer<typeof match>;

export function entrantId(arenaId: string, userId: string): string {
  return `${arenaId}-${userId}`;
}

/** Lists an arena's entrants by their standing. */
export function standingsIndex(arenaId: string): string {
  return `standings:${arenaId}`;
}

/** Lists the entrants who wait for an opponent. */
export function freeIndex(arenaId: string): string {
  return `free:${arenaId}`;
}

export const entrantIndexing: Indexing<Entrant> = {
  usersNamed: ({ userId, match, lastMatch }) => [
    userId,
    match?.opponentId ?? null,
    lastMatch?.opponentId ?? null,
  ],
  nextDue(game) {
    const due = game.match && matchDueAt(game, game.match);
    return due && due < game.endsAt
      ? { dueAt: due, grace: turnLength(game) }
      : { dueAt: game.endsAt, grace: ARENA_GRACE };
  },
  listedIn({ arenaId, phase, isPaused, sheet, freeSince }) {
    const standing = { index: standingsIndex(arenaId), score: standingOf(sheet) };
    if (phase === 'waiting' && !isPaused) return [standing, { index: freeIndex(arenaId), score: freeSince }];
    return phase === 'banned' ? [] : [standing];
  },
  keptAfterEnd: () => DAY,
};

/** When the match needs looking at from this player's side. */
export function matchDueAt(game: Entrant, { duel: { hidden, turn } }: ArenaMatch): number {
  // The opponent's own clock ends the wait of a player who has moved. This only guards against its loss.
  if (hidden[0] !== null) return turn.deadline + turnLength(game);
  // A player who has dismissed their board cannot be shown the round, so nobody should wait for them.
  return canShow(game, game.userId, 0) || turn.shown[0] ? turn.deadline : turn.deadline - turnLength(game);
}
