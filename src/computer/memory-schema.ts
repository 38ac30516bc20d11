import { z } from 'zod';
import { MAX_QUIRK, type Memory } from './hard.js';

const count = z.int().nonnegative();

function profile(letters: RegExp): z.ZodType<Memory['classic']> {
  const moves = z.string().regex(letters);
  return z.object({
    history: z
      .tuple([moves, moves])
      .refine(([a, b]) => a.length === b.length, 'Both seats play every round.'),
    quirks: z.array(z.number().min(-MAX_QUIRK).max(MAX_QUIRK)),
    lead: z.number(),
    tallies: z.record(z.string(), z.tuple([count, count])),
  });
}

export const memorySchema: z.ZodType<Memory> = z.object({
  classic: profile(/^[-rps]*$/i),
  rpsls: profile(/^[-rpslk]*$/i),
});
