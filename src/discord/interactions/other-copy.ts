// Two programs that log in with one token both get every interaction, as in any deploy that overlaps.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../../base/logger.js';
import { createRateLimit } from '../../base/rate-limit.js';
import { HOUR, MINUTE } from '../../base/time.js';

/** An answer also comes back as already given when discord.js repeats it, but that is rare. */
const TOLERATED_A_MINUTE = 2;
const HEAD_START = 300;

export interface OtherCopy {
  /** Call this when an action turns out to have been committed or answered already. */
  noticed(): void;
  /** A refusal may be only the result of the other copy's commit, and Discord shows the first answer that it gets. */
  letAnswerFirst(): Promise<void>;
}

export function watchForOtherCopy(log: Logger, now: () => number): OtherCopy {
  const isTolerated = createRateLimit(TOLERATED_A_MINUTE, MINUTE, now);
  const mayWarn = createRateLimit(1, HOUR, now);
  let noticedAt = -Infinity;
  return {
    noticed() {
      noticedAt = now();
      if (isTolerated('') || !mayWarn('')) return;
      log.warn(
        'Answers keep coming back as already given, so another copy of the bot is probably using this token. Unless both share one database, duels will break: stop one of them.',
      );
    },
    letAnswerFirst: async () => (now() < noticedAt + MINUTE ? sleep(HEAD_START) : undefined),
  };
}
