import { REST, type RESTOptions } from 'discord.js';
import { MINUTE, SECOND } from '../../base/time.js';
import type { DiscordClient } from './client.js';
import type { Limits } from './limits.js';

/** The options of the REST that answers interactions, which must not be used for channels or roles. */
export const FOR_INTERACTIONS: Partial<RESTOptions> = {
  // Discord exempts interaction tokens from the 50 requests a second, but discord.js would queue them.
  globalRequestsPerSecond: Infinity,
  // Every token that is used leaves a handler behind until it is swept.
  handlerSweepInterval: MINUTE,
};

/** A REST of the game's own, which reaches Discord the way that the client does and leaves the client's alone. */
export function createRest({ rest }: DiscordClient, limits: Limits, options?: Partial<RESTOptions>): REST {
  return new REST({
    api: rest.options.api,
    // The agent may come from another copy of undici, whose types differ from ours.
    agent: (rest.agent ?? null) as RESTOptions['agent'],
    timeout: 10 * SECOND,
    ...limits.restOptions,
    ...options,
  });
}
