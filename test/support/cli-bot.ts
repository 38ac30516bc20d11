import { onTestFinished } from 'vitest';
import type { Sandbox, SandboxOptions } from '../../src/sandbox/sandbox.js';
import { startSandbox } from './sandbox.js';

export const READY = /Ready\. Open (\S+)/;

/** A sandbox that lasts for one test, and the settings that lead `rps-bot` to it. */
export async function discordForCli(options?: SandboxOptions) {
  const sandbox = await startSandbox(options);
  onTestFinished(() => sandbox.stop());
  return { sandbox, env: { DISCORD_TOKEN: sandbox.token, DISCORD_API_URL: sandbox.apiUrl } };
}

/** Plays a one-point match against a bot in testing mode, and gives the final board. */
export async function winMatch(sandbox: Sandbox, ann = sandbox.addUser({ name: 'Ann' })) {
  const board = await sandbox.command(ann, sandbox.addPlace(), 'rps start', { points: 1 }).answer;
  return (await sandbox.press(ann, board.message, 'Paper').answer).message;
}
