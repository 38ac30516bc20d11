import { z } from 'zod';
import type { Memory } from './hard.js';

const count = z.int().nonnegative();
const profile = z.object({ tallies: z.record(z.string(), z.tuple([count, count])) });

export const memorySchema: z.ZodType<Memory> = z.object({ classic: profile, rpsls: profile });
