// Two programs that log in with one token both get every interaction, as in any deploy that overlaps.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../../base/logger.js';
import { createRateLimit } from '../../base/rate-limit.js';
import { HOUR, MINUTE, SECOND } from '../../base/time.js';
import { type AnyInteraction, type DiscordClient, listen } from '../gateway/client.js';

/** An answer also comes back as already given when discord.js repeats it, but that is rare. */
const TOLERATED_A_MINUTE = 2;
const HEAD_START = 300;
/** Well past the three seconds in which an interaction can get its first answer. */
const REMEMBERED_FOR = 10 * SECOND;

export interface OtherCopy {
  /** Call this when an action turns out to have been committed or answered already. */
  noticed(interactionId: string): Promise<void>;
  /** A refusal may be only the result of the other copy's commit, and Discord shows the first answer that it gets. */
  letAnswerFirst(): Promise<void>;
}

export type AnsweredByHost = (interactionId: string) => Promise<boolean>;

/** A handler of the host's own can also get in first. discord.js marks each interaction that it has answered. */
export function watchHostAnswers(
  client: DiscordClient,
  owns: (interaction: AnyInteraction) => boolean,
  signal: AbortSignal,
): AnsweredByHost {
  type Answerable = AnyInteraction & Partial<Record<'replied' | 'deferred' | 'responded', boolean>>;
  const recent = new Map<string, Answerable>();
  listen(client, 'interactionCreate', signal, (interaction: Answerable) => {
    if (!owns(interaction)) return;
    recent.set(interaction.id, interaction);
    setTimeout(() => recent.delete(interaction.id), REMEMBERED_FOR).unref();
  });
  return async (interactionId) => {
    const interaction = recent.get(interactionId);
    // The host's answer may be confirmed a moment after ours is refused.
    await sleep(HEAD_START);
    return Boolean(interaction?.replied || interaction?.deferred || interaction?.responded);
  };
}

export function watchForOtherCopy(
  log: Logger,
  now: () => number,
  answeredByHost?: AnsweredByHost,
): OtherCopy {
  const isTolerated = createRateLimit(TOLERATED_A_MINUTE, MINUTE, now);
  const mayWarn = createRateLimit(1, HOUR, now);
  let noticedAt = -Infinity;
  return {
    async noticed(interactionId) {
      noticedAt = now();
      if (await answeredByHost?.(interactionId)) {
        if (!mayWarn('host')) return;
        log.warn(
          "One of this bot's own handlers answered an interaction of the game's first. Begin that handler with: if (rps.owns(interaction)) return;",
        );
        return;
      }
      if (isTolerated('') || !mayWarn('')) return;
      log.warn(
        'Answers keep coming back as already given, so another copy of the bot is probably using this token. Unless both share one database, duels will break: stop one of them.',
      );
    },
    letAnswerFirst: async () => (now() < noticedAt + MINUTE ? sleep(HEAD_START) : undefined),
  };
}
