import { DiscordAPIError, REST, type RESTOptions, Routes } from 'discord.js';
import { MINUTE, SECOND } from '../../base/time.js';
import type { DiscordClient } from './client.js';

const PROBE_TIMEOUT = 5 * SECOND;

/** A REST of the game's own, which reaches Discord the way that the client does and leaves the client's alone. */
export function createInteractionRest({ rest }: DiscordClient): REST {
  return new REST({
    api: rest.options.api,
    // The agent may come from another copy of undici, whose types differ from ours.
    agent: (rest.agent ?? null) as RESTOptions['agent'],
    // Discord exempts interaction tokens from the 50 requests a second, but discord.js would queue them.
    globalRequestsPerSecond: Infinity,
    // Every token that is used leaves a handler behind until it is swept.
    handlerSweepInterval: MINUTE,
    timeout: 10 * SECOND,
  });
}

/** A refusal proves that the network works, just as a success does. A 5xx means that Discord itself is down. */
export async function reachApi(rest: REST): Promise<void> {
  try {
    await rest.get(Routes.gatewayBot(), { signal: AbortSignal.timeout(PROBE_TIMEOUT) });
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error;
  }
}
