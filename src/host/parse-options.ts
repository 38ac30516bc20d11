import type { z } from 'zod';

/** The error never repeats a value, because a database address can hold a password. */
export function parseOptions<T>(caller: string, schema: z.ZodType<T>, options: unknown): T {
  const { data, error } = schema.safeParse(options);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'options'}: ${message}`);
  throw new TypeError(`${caller} was given a wrong option. ${faults.join('; ')}.`);
}
