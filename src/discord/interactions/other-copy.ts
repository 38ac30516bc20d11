// Two programs that log in with one token both get every interaction, as in any deploy that overlaps.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '../../base/logger.js';
import { createRateLimit } from '../../base/rate-limit.js';
import { HOUR, MINUTE } from '../../base/time.js';
import type { Refusal } from '../../referee/game/refusals.js';

/** An answer also comes back as already given when discord.js repeats it, but that is rare. */
const TOLERATED_A_MINUTE = 2;
const HEAD_START = 300;
/** These are what an action meets if another copy has just committed that same action. */
const AFTER_OWN_ACTION: readonly Refusal['refused'][] = [
  'noMatch',
  'busyDuel',
  'busySlow',
  'arenaBooked',
  'alreadyMoved',
  'tooLate',
  'outOfGroup',
  'tooMany',
  'confirmationExpired',
];

/** Gives the function to call whenever Discord had an answer before ours. */
export function watchForOtherCopy(log: Logger, now: () => number): () => void {
  const isTolerated = createRateLimit(TOLERATED_A_MINUTE, MINUTE, now);
  const mayWarn = createRateLimit(1, HOUR, now);
  return () => {
    if (isTolerated('') || !mayWarn('')) return;
    log.warn(
      'Answers keep coming back as already given, so another copy of the bot is probably using this token. Unless both share one database, duels will break: stop one of them.',
    );
  };
}

/** Discord shows the first answer that it gets, so a refusal that may be false waits for the true answer. */
export async function letOtherCopyAnswer({ refused }: Refusal): Promise<void> {
  if (AFTER_OWN_ACTION.includes(refused)) await sleep(HEAD_START);
}
