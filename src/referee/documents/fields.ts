import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Bracket } from '../../rules/bracket.js';
import { type Duel, END_REASONS } from '../../rules/duel.js';
import { MAX_POINTS, type Pair } from '../../rules/match.js';
import type { Rating } from '../../rules/rating.js';
import type { PlayerRecord } from '../../rules/record.js';
import { ALL_MOVES, VARIANT_NAMES } from '../../rules/variants.js';

export const SNOWFLAKE = /^\d{1,20}$/;
/** A game has the id of the interaction that created it. An arena's entrant adds the user's id to the arena's. */
export const GAME_ID = /^\d{1,20}(-\d{1,20})?$/;
export const PLAYER_ID = /^(\d+|dm):\d+$/;
export const HASHED_ID = /^[0-9a-f]{64}$/;

export const id = z.string().regex(SNOWFLAKE);
export const gameId = z.string().regex(GAME_ID);
export const count = z.int().nonnegative();
/** Milliseconds since 1970. */
export const time = z.int();
export const move = z.enum(ALL_MOVES);
export const variant = z.enum(VARIANT_NAMES);
export const points = z.int().min(1).max(MAX_POINTS);

/** A hash names nobody, so a limit that is stored under one can stay after an erasure, which must not lift it. */
export function hashedId(...parts: readonly (string | number)[]): string {
  return hash('sha256', parts.join(':'));
}

/** In a document that outlives one of its users, null takes the place of their id. */
export function blankOut(storedId: string | null, userId: string): string | null {
  return storedId === userId ? null : storedId;
}

/** Where an erased user's place in a game must stay, an id that starts with 0 holds it. No Discord id does. */
export function placeholderId(gameId: string, userId: string): string {
  return `0${Number.parseInt(hashedId(gameId, userId).slice(0, 8), 16)}`;
}

export function isKnownUser(userId: string | null | undefined): userId is string {
  return typeof userId === 'string' && !userId.startsWith('0');
}

export function pair<T>(item: z.ZodType<T>): z.ZodType<Pair<T>> {
  return z.tuple([item, item]);
}

export function list<T>(item: z.ZodType<T>): z.ZodType<readonly T[]> {
  return z.array(item);
}

export const moveCounts = z.partialRecord(move, count);

export const duel: z.ZodType<Duel> = z.object({
  match: z.object({ variant, points, score: pair(count), rounds: count, recent: list(pair(move)) }),
  hidden: pair(move.nullable()),
  thrown: pair(moveCounts),
  tiesInARow: count,
  turn: z.object({
    version: count,
    openedAt: time,
    deadline: time,
    remindAt: time.nullable(),
    shown: pair(z.boolean()).default([true, true]),
  }),
  ending: z.object({ reason: z.enum(END_REASONS), loser: z.literal([0, 1]).nullable() }).nullable(),
});

const bout = z.discriminatedUnion('state', [
  z.object({ state: z.literal('running'), seeds: pair(count), duel }),
  z.object({
    state: z.literal('decided'),
    seeds: pair(count),
    score: pair(count),
    winner: count,
    byPlay: z.boolean(),
    reason: z.enum(END_REASONS).nullable().default(null),
  }),
  z.object({ state: z.literal('walkover'), winner: count }),
]);

export const bracket: z.ZodType<Bracket> = z.object({ stages: list(list(bout)), left: list(count) });

export const record: z.ZodType<PlayerRecord> = z.object({
  against: z.record(z.string(), z.object({ wins: count, losses: count })),
  streak: z.int(),
  bestStreak: count,
  rounds: z.object({ won: count, lost: count, tied: count }),
  moves: moveCounts,
  form: z.string().regex(/^[WL]*$/),
});

export const rating: z.ZodType<Rating> = z.object({
  value: z.number(),
  deviation: z.number(),
  volatility: z.number(),
  matches: count,
  ratedAt: time,
  curve: list(z.int()),
});
