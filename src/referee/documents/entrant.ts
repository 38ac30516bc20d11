import { z } from 'zod';
import { DAY } from '../../base/time.js';
import { type Sheet, standingOf } from '../../rules/arena.js';
import { END_REASONS } from '../../rules/duel.js';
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
  /** Earlier releases did not store it. */
  reason: z
    .enum([...END_REASONS, 'ban'])
    .nullable()
    .default(null),
  score: pair(count),
  lastRound: pair(move).nullable(),
  gained: count,
  unrated: unrated.nullable(),
});

/** One player's part in an arena. It is a game of its own, whose private board follows them from match to match. */
export const entrantSchema = gameFields.extend({
  kind: z.literal('entrant'),
  phase: z.enum(['waiting', 'playing', 'finished', 'cancelled', 'banned', 'left']),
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
  /** Null if they paused themselves. */
  pausedFor: z.enum(['timeout', 'forfeit', 'oldBoard']).nullable().default(null),
  /** How far the arena had got when this was last written. */
  arenaPhase: z.enum(['booked', 'playing', 'closing']).default('playing'),
  /** True from when they dismissed their board until they are shown another. */
  hasDismissed: z.boolean().default(false),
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

/** Lists the entrants who wait for an opponent. Only earlier releases read it, but their entries must be kept up. */
function freeIndex(arenaId: string): string {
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
    return phase === 'banned' || phase === 'left' ? [] : [standing];
  },
  keptAfterEnd: () => DAY,
};

/** When the match needs looking at from this player's side. */
export function matchDueAt(game: Entrant, { duel }: ArenaMatch): number {
  const { hidden, turn } = duel;
  // The opponent's own clock ends the wait of a player who has moved. This only guards against its loss.
  if (hidden[0] !== null) return turn.deadline + turnLength(game);
  // Nobody should wait for a player who has no board to be shown the round on.
  return canShow(game, game.userId, 0) || countsAsShown(game, duel)
    ? turn.deadline
    : turn.deadline - turnLength(game);
}

/** Dismissing one's board in the middle of a match is no way out of losing it. */
export function countsAsShown({ hasDismissed }: Entrant, { turn, match }: ArenaMatch['duel']): boolean {
  return turn.shown[0] || (hasDismissed && match.rounds > 0);
}
