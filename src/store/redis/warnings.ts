/** Reads the answer to INFO, which hosts allow even where they forbid CONFIG. What it leaves out is not guessed. */
export function warningsFrom(info: string): string[] {
  const field = (name: string) => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1];
  const policy = field('maxmemory_policy');
  const warnings: string[] = [];
  if (field('aof_enabled') === '0') {
    warnings.push(
      'Redis keeps no append-only file, so if it stops it loses all since its last snapshot, or everything if it takes none: set "appendonly yes".',
    );
  }
  // The volatile policies evict only keys that expire, and none of ours does.
  if (policy?.startsWith('allkeys') && field('maxmemory') !== '0') {
    warnings.push(`Redis will evict records when it is full (${policy}): set "maxmemory-policy noeviction".`);
  }
  return warnings;
}
