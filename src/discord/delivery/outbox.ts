// Sends what the referee has put into the outbox. An entry is removed once Discord has accepted it, or once it
// no longer applies. So a crash can at worst repeat the one message that was on its way.

import { isDeepStrictEqual } from 'node:util';
import type { Logger } from '../../base/logger.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../base/time.js';
import { type Game, games } from '../../referee/documents/game.js';
import { type Outbox, type OutboxEntry, outboxes } from '../../referee/documents/outbox.js';
import { parseData } from '../../referee/match/host.js';
import { syncChampionRole } from '../../referee/records/champion-role.js';
import { createQueues } from '../../store/queues.js';
import type { Transaction } from '../../store/types.js';
import { LimitError } from '../gateway/limits.js';
import { hasRoute, type NewsOptions, sendNews, whatStillApplies } from './news.js';

/** If a process dies while it sends, the entry is sent again after this long. */
const CLAIM_FOR = 15 * SECOND;
const RETRY_AFTER = MINUTE;
const LONGEST_RETRY_AFTER = HOUR;
/** An entry with no route is sent at the next press. Until then it is only checked now and then. */
const CHECK_AGAIN_AFTER = DAY;

interface OutboxOptions extends NewsOptions {
  readonly log: Logger;
}

/** An entry whose turn has come. `send` resolves to those whom it has pinged, who may not be all. */
interface Claim {
  readonly entry: OutboxEntry;
  send(): Promise<readonly string[]>;
}

/** Gives the function that sends all that is due in one outbox. It never throws. */
export function createOutboxSender(options: OutboxOptions): (id: string) => Promise<void> {
  const { referee, receipts, guildApi, log } = options;
  const { store, now } = referee;
  const inTurn = createQueues();

  async function sendAll(id: string): Promise<void> {
    // A token that was answered a moment ago may be the only route.
    await receipts.flush();
    for (let claim = await claimNext(id); claim; claim = await claimNext(id)) {
      try {
        const pinged = await claim.send();
        await receipts.flush();
        await release(id, claim.entry, (entry) => withoutPinged(entry, pinged));
      } catch (error) {
        await release(id, claim.entry, (entry) => afterFailure(entry, error, now()));
        throw error;
      }
    }
  }

  /** Drops the entries that no longer apply, and claims the first that is due and has a route. */
  function claimNext(id: string): Promise<Claim | undefined> {
    return store.update(id, async (tx) => {
      const [outbox, game] = await Promise.all([tx.get(outboxes, id), tx.get(games, id)]);
      if (!outbox || outbox.claimedUntil > now()) return undefined;
      const entries = outbox.entries.flatMap((entry): OutboxEntry | [] =>
        'userIds' in entry ? ((game && whatStillApplies(game, entry, now())) ?? []) : entry,
      );
      const [claim] = entries.flatMap((entry) => (entry.dueAt <= now() && toClaim(id, game, entry)) || []);
      const nextTryAt = claim ? now() : soonest(entries, now(), CHECK_AGAIN_AFTER);
      saveOutbox(tx, id, { ...outbox, entries, nextTryAt, claimedUntil: claim ? now() + CLAIM_FOR : 0 });
      return claim;
    });
  }

  function toClaim(id: string, game: Game | undefined, entry: OutboxEntry): Claim | undefined {
    if (entry.about === 'championRole') {
      return { entry, send: () => syncChampionRole(store, id, guildApi.changeRole).then(() => []) };
    }
    if (entry.about === 'matchEnd') {
      const onEnd = referee.host?.onEnd;
      return (
        onEnd && { entry, send: () => onEnd({ ...entry.match, data: parseData(entry.data) }).then(() => []) }
      );
    }
    return game && hasRoute(game, entry, now())
      ? { entry, send: () => sendNews(options, game, entry) }
      : undefined;
  }

  /** Ends a claim, and stores what is left of its entry. An erasure may have changed that meanwhile. */
  function release(
    id: string,
    claimed: OutboxEntry,
    rest: (entry: OutboxEntry) => OutboxEntry | [],
  ): Promise<void> {
    return store.update(id, async (tx) => {
      const outbox = await tx.get(outboxes, id);
      if (!outbox) return;
      const stored = outbox.entries.find((entry) =>
        isDeepStrictEqual({ ...entry, userIds: [] }, { ...claimed, userIds: [] }),
      );
      const entries = outbox.entries.flatMap((entry) => (entry === stored ? rest(entry) : entry));
      saveOutbox(tx, id, {
        ...outbox,
        entries,
        claimedUntil: 0,
        nextTryAt: soonest(entries, now(), RETRY_AFTER),
      });
    });
  }

  return (id) =>
    inTurn(id, () => sendAll(id)).catch((err) =>
      log.warn(
        { err, outbox: id },
        'A ping, a role change or a call of onEnd failed, and will be tried again. The game is not affected.',
      ),
    );
}

/** When the next postponed entry is due, or after `longestWait`. */
function soonest(entries: readonly OutboxEntry[], now: number, longestWait: number): number {
  return Math.min(now + longestWait, ...entries.map(({ dueAt }) => dueAt).filter((dueAt) => dueAt > now));
}

function saveOutbox(tx: Transaction, id: string, outbox: Outbox): void {
  if (outbox.entries.length > 0) tx.put(outboxes, id, outbox);
  else tx.delete(outboxes, id);
}

function withoutPinged(entry: OutboxEntry, pinged: readonly string[]): OutboxEntry | [] {
  if (!('userIds' in entry)) return [];
  const userIds = entry.userIds.filter((userId) => !pinged.includes(userId));
  return userIds.length > 0 ? { ...entry, userIds } : [];
}

/** After a first failure, the next press may bring a better token. From then on, each wait is twice as long. */
function afterFailure(entry: OutboxEntry, error: unknown, now: number): OutboxEntry {
  // A channel takes about 30 follow-ups a minute, and the rest wait here for as long as Discord says.
  if (error instanceof LimitError) return { ...entry, dueAt: now + error.waitMs };
  const { failures } = entry;
  const wait = failures === 0 ? 0 : Math.min(RETRY_AFTER * 2 ** (failures - 1), LONGEST_RETRY_AFTER);
  return { ...entry, dueAt: now + wait, failures: failures + 1 };
}
