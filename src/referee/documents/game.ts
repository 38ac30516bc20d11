import { z } from 'zod';
import { DAY, SECOND } from '../../base/time.js';
import { DIFFICULTIES } from '../../computer/difficulty.js';
import { HABITS } from '../../computer/easy.js';
import { TELLS } from '../../computer/tells.js';
import { runningBouts } from '../../rules/bracket.js';
import type { Collection, IndexEntry } from '../../store/types.js';
import { bracket, count, duel, id, list, move, pair, points, time, variant } from './fields.js';
import { clockEntry, type DocumentRef, userEntries } from './indexes.js';

/** A finished game stays this long, so that a board which missed its last update can heal. */
export const KEPT_AFTER_END = DAY;

const place = z.object({ guildId: id.nullable(), channelId: id, route: id });
const pass = z.object({ token: z.string(), issuedAt: time });
const anchor = pass.extend({
  /** Null until someone presses a game's first post, since learning it sooner would cost a write. */
  messageId: id.nullable(),
  /** True if the board is a follow-up of its token, rather than the message that the token answered with. */
  followUp: z.boolean(),
});

const common = {
  id,
  place,
  language: z.string(),
  /** Rises with every change that a board would show. */
  version: count,
  turnSeconds: count,
  board: anchor.nullable(),
  /** The newest pass of any action on the game, for reminders and new posts. */
  lastPass: pass.nullable(),
  endedAt: time.nullable(),
};

const computer = z.object({
  difficulty: z.enum(DIFFICULTIES),
  testing: z.boolean(),
  habit: z.enum(HABITS).nullable(),
  /** Seals the move that waits in seat 1. */
  nonce: z.string(),
  /** The text behind the last round's seal. */
  proof: z.string().nullable(),
  tell: z.object({ kind: z.enum(TELLS), move: move.nullable() }).nullable(),
});

const ratingChanges = z.union([pair(z.object({ before: z.int(), after: z.int() })), z.literal('capped')]);

const match = z.object({
  ...common,
  kind: z.literal('match'),
  phase: z.enum(['challenge', 'declined', 'withdrawn', 'lapsed', 'playing', 'over']),
  challengerId: id,
  /** Null against the computer, and in an open challenge. */
  opponentId: id.nullable(),
  computer: computer.nullable(),
  duel,
  ratings: ratingChanges.nullable(),
  rematchId: id.nullable(),
});

const tournament = z.object({
  ...common,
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
});

export type Place = z.infer<typeof place>;
/** A short-lived permission to write in a channel: on Discord, an interaction's token. */
export type InteractionToken = z.infer<typeof pass>;
/** Where a game's public board is, with the pass that last wrote to it. */
export type BoardMessage = z.infer<typeof anchor>;
export type Computer = z.infer<typeof computer>;
export type RatingChanges = z.infer<typeof ratingChanges>;
export type MatchGame = z.infer<typeof match>;
export type Tournament = z.infer<typeof tournament>;
export type Game = MatchGame | Tournament;

export const games: Collection<Game> = {
  name: 'game',
  schema: z.discriminatedUnion('kind', [match, tournament]),
  indexes(game, id) {
    const ref = { collection: games.name, id };
    const entries = [nextAlarm(game, ref), ...userEntries(ref, usersNamed(game))];
    if (game.kind === 'tournament' && game.endedAt === null) {
      entries.push({ index: tournamentIndex(game.place.channelId), member: id, score: game.closesAt });
    }
    return entries;
  },
  forBackup: (game) => ({ ...game, board: null, lastPass: null }),
};

/** Lists a channel's live tournaments, oldest first. */
export function tournamentIndex(channelId: string): string {
  return `tournaments:${channelId}`;
}

export function turnLength(game: Pick<Game, 'turnSeconds'>): number {
  return game.turnSeconds * SECOND;
}

/** A reminder comes when a third of the turn is left. */
export function timeToReminder(game: Pick<Game, 'turnSeconds'>): number {
  return Math.floor((turnLength(game) * 2) / 3);
}

function usersNamed(game: Game): readonly (string | null)[] {
  return game.kind === 'match' ? [game.challengerId, game.opponentId] : [game.hostId, ...game.entrants];
}

function nextAlarm(game: Game, ref: DocumentRef): IndexEntry {
  const { route } = game.place;
  if (game.endedAt !== null) return clockEntry(ref, game.endedAt + KEPT_AFTER_END, route);
  if (game.phase === 'lobby') return clockEntry(ref, game.closesAt, route, turnLength(game));

  const duels = game.kind === 'match' ? [game.duel] : runningBouts(game.bracket).map((bout) => bout.duel);
  const deadline = Math.min(...duels.map(({ turn }) => turn.deadline));
  const remindAt = Math.min(...duels.map(({ turn }) => turn.remindAt ?? Infinity));
  return remindAt < deadline
    ? clockEntry(ref, remindAt, route, timeToReminder(game))
    : clockEntry(ref, deadline, route, turnLength(game));
}
