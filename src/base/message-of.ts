export function messageOf(error: unknown): string {
  // A failed connection to a name with several addresses has its reasons inside, and none of its own.
  if (error instanceof AggregateError) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
