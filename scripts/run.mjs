import { spawnSync } from 'node:child_process';

/** Runs a Node script with its output on stderr, and ends this process if it fails. */
export function runNode(script, ...args) {
  const { status, error } = spawnSync(process.execPath, [script, ...args], { stdio: ['ignore', 2, 2] });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}
