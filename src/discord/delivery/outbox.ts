// Sends what the referee has put into the outbox. An entry is removed once Discord has accepted it, or once it
// no longer applies. So a crash can at worst repeat the one message that was on its way.

import type { Logger } from '../../base/logger.js';
import { DAY, MINUTE, SECOND } from '../../base/time.js';
import type { Game } from '../../referee/documents/game.js';
import { games } from '../../referee/documents/game.js';
import type { Outbox, OutboxEntry } from '../../referee/documents/outbox.js';
import { outboxes } from '../../referee/documents/outbox.js';
import { syncChampionRole } from '../../referee/records/champion-role.js';
import { createQueues } from '../../store/queues.js';
import type { Transaction } from '../../store/types.js';
import type { NewsOptions } from './news.js';
import { hasRoute, sendNews, whatStillApplies } from './news.js';

/** If a process dies while it sends, the entry is sent again after this long. */
const CLAIM_FOR = 15 * SECOND;
const RETRY_AFTER = MINUTE;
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
      const { entry } = claim;
      const pinged = await claim.send().catch(async (error: unknown) => {
        await update(id, (outbox) => ({ ...outbox, claimedUntil: 0, nextTryAt: now() + RETRY_AFTER }));
        throw error;
      });
      await receipts.flush();
      await update(id, (outbox) => ({
        ...outbox,
        claimedUntil: 0,
        entries: withoutSent(outbox.entries, entry, pinged),
      }));
    }
  }

  /** Drops the entries that no longer apply, and claims the first that is due and has a route. */
  function claimNext(id: string): Promise<Claim | undefined> {
    return store.update(id, async (tx) => {
      const [outbox, game] = await Promise.all([tx.get(outboxes, id), tx.get(games, id)]);
      if (!outbox || outbox.claimedUntil > now()) return undefined;
      const entries = outbox.entries.flatMap((entry): OutboxEntry | [] =>
        entry.about === 'championRole' ? entry : ((game && whatStillApplies(game, entry, now())) ?? []),
      );
      const [claim] = entries.flatMap((entry) => (entry.dueAt <= now() && toClaim(id, game, entry)) || []);
      const postponed = entries.map(({ dueAt }) => dueAt).filter((dueAt) => dueAt > now());
      const nextTryAt = claim ? now() : Math.min(now() + CHECK_AGAIN_AFTER, ...postponed);
      saveOutbox(tx, id, { ...outbox, entries, nextTryAt, claimedUntil: claim ? now() + CLAIM_FOR : 0 });
      return claim;
    });
  }

  function toClaim(id: string, game: Game | undefined, entry: OutboxEntry): Claim | undefined {
    if (entry.about === 'championRole') {
      return { entry, send: () => syncChampionRole(store, id, guildApi.changeRole).then(() => []) };
    }
    return game && hasRoute(game, entry, now())
      ? { entry, send: () => sendNews(options, game, entry) }
      : undefined;
  }

  function update(id: string, change: (outbox: Outbox) => Outbox): Promise<void> {
    return store.update(id, async (tx) => {
      const outbox = await tx.get(outboxes, id);
      if (outbox) saveOutbox(tx, id, change(outbox));
    });
  }

  return (id) =>
    inTurn(id, () => sendAll(id)).catch((err) =>
      log.warn(
        { err },
        'A ping, an announcement or a role change could not be sent yet. The game is not affected.',
      ),
    );
}

function saveOutbox(tx: Transaction, id: string, outbox: Outbox): void {
  if (outbox.entries.length > 0) tx.put(outboxes, id, outbox);
  else tx.delete(outboxes, id);
}

/** An erasure may have changed the stored entry meanwhile, so it is not compared whole. */
function withoutSent(
  entries: readonly OutboxEntry[],
  sent: OutboxEntry,
  pinged: readonly string[],
): OutboxEntry[] {
  const stored = entries.find(({ about, dueAt }) => about === sent.about && dueAt === sent.dueAt);
  return entries.flatMap((entry) => {
    if (entry !== stored) return entry;
    const userIds = 'userIds' in entry ? entry.userIds.filter((userId) => !pinged.includes(userId)) : [];
    return userIds.length > 0 ? { ...entry, userIds } : [];
  });
}
