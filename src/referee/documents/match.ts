import { z } from 'zod';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import { HABITS } from '../../computer/easy.js';
import { TELLS } from '../../computer/tells.js';
import { count, duel, id, list, move, pair, time } from './fields.js';
import { gameFields, type Indexing, keptLongerIf, nextDueIn } from './game-fields.js';

const computer = z.object({
  difficulty: z.enum(DIFFICULTIES),
  testing: z.boolean(),
  habit: z.enum(HABITS).nullable(),
  /** The random text that is hashed with the computer's hidden move to make its seal. */
  nonce: z.string(),
  /** The text behind the last round's seal. */
  proof: z.string().nullable(),
  /** True once the player has pressed Verify. */
  showsSeals: z.boolean().default(false),
  tell: z.object({ kind: z.enum(TELLS), move: move.nullable() }).nullable(),
});

/** Why a match in a server was not rated. */
export const unrated = z.enum(['capped', 'stake', 'newAccount']);

/** Both players' ratings, or why the match was not rated. */
const ratingChanges = z.union([pair(z.object({ before: z.int(), after: z.int() })), unrated]);

const slow = z.object({
  /** When each player last pressed or was pinged. */
  heardAt: pair(time),
  /** When the latest move was made. */
  waitingSince: time,
  /** When each player learned of that move, or of the end, by a ping or by their own press. */
  toldAt: pair(time.nullable()).default([null, null]),
});

/** What a match keeps for a bot that has mounted the game. No player sees it. */
const host = z.object({
  /** The host's own JSON, as text. */
  data: z.string().nullable(),
  /** True if the host had an `onEnd` when the match was made or asked about, so that one is owed whichever program ends it. */
  wantsEnd: z.boolean(),
  /** These stay through an erasure until the match ends, so that the host can release what it holds for them. */
  askedIds: list(id),
  /** How many calls of `beforeStart` have yet to return, and when the latest began. */
  asking: count,
  askedAt: time,
});

/** A match against the computer, or a duel from its challenge to its result. */
export const matchSchema = gameFields.extend({
  kind: z.literal('match'),
  phase: z.enum(['challenge', 'declined', 'withdrawn', 'lapsed', 'playing', 'over']),
  challengerId: id,
  /** Null against the computer, and in an open challenge. */
  opponentId: id.nullable(),
  computer: computer.nullable(),
  /** Null unless this is a slow duel. */
  slow: slow.nullable().default(null),
  stake: z.string().nullable().default(null),
  duel,
  ratings: ratingChanges.nullable(),
  /** True if a ban ended it. The records count that as a forfeit. */
  endedByBan: z.boolean().default(false),
  endedByErasure: z.boolean().default(false),
  /** Null unless the host gave data or a callback. */
  host: host.nullable().default(null),
  /** Only the first release set this. Nothing reads it, but a backup must keep all that is stored. */
  rematchId: id.nullable().optional(),
});

export type HostFields = z.infer<typeof host>;
export type Computer = z.infer<typeof computer>;
export type Unrated = z.infer<typeof unrated>;
export type Slow = z.infer<typeof slow>;
export type RatingChanges = z.infer<typeof ratingChanges>;
export type MatchGame = z.infer<typeof matchSchema>;

/** Lists the challenges that wait for a user in a server. */
export function invitationIndex(guildId: string | null, userId: string): string {
  return `invitations:${guildId ?? 'dm'}:${userId}`;
}

export const matchIndexing: Indexing<MatchGame> = {
  usersNamed: (game) => [game.challengerId, game.opponentId],
  nextDue: (game) => nextDueIn(game, [game.duel]),
  listedIn: ({ phase, place, opponentId, duel }) =>
    phase === 'challenge' && opponentId
      ? [{ index: invitationIndex(place.guildId, opponentId), score: duel.turn.deadline }]
      : [],
  keptAfterEnd: (game) => keptLongerIf(game.slow !== null || game.stake !== null),
};
