import { z } from 'zod';
import { movesOf, VARIANT_NAMES, type Variant } from '../rules/variants.js';
import { BLANK_PROFILE, MAX_QUIRK, type Memory, type Profile } from './hard.js';
import { letterOf } from './model/history.js';

const count = z.int().nonnegative();

function profileSchema(variant: Variant): z.ZodType<Profile> {
  const letters = movesOf(variant).map((move) => letterOf(variant, move));
  const moves = z.string().regex(new RegExp(`^[-${letters.join('')}]*$`, 'i'));
  return z.object({
    history: z
      .tuple([moves, moves])
      .refine(([a, b]) => a.length === b.length, 'Both seats play every round.'),
    quirks: z.array(z.number().min(-MAX_QUIRK).max(MAX_QUIRK)),
    lead: z.number(),
    tallies: z.record(z.string(), z.tuple([count, count])),
  });
}

/** A memory that was stored before a variant existed gets a blank profile for it. */
export const memorySchema: z.ZodType<Memory> = z.object(
  Object.fromEntries(
    VARIANT_NAMES.map((variant) => [variant, profileSchema(variant).default(BLANK_PROFILE)]),
  ),
);
