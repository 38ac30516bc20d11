import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Store } from '../../store/types.js';
import { histories } from '../documents/history.js';
import { parseRef, userIndex } from '../documents/indexes.js';
import { loadPlayer, playerId, players, savePlayer, withoutRecord } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import type { Refusal } from '../game/refusals.js';

/** Small enough that one commit does not delay a button press. */
const DOCUMENTS_PER_COMMIT = 100;

/** Clears a player's record, rating, history and head-to-heads in one server. Titles and live games stay. */
export async function resetPlayer(
  store: Store,
  guildId: string,
  userId: string,
): Promise<Refusal | undefined> {
  if (await store.isDamaged(players, playerId(guildId, userId))) return { refused: 'damagedRecord' };
  await store.update(playerId(guildId, userId), async (transaction) => {
    savePlayer(transaction, withoutRecord(await loadPlayer(transaction, guildId, userId)));
    await transaction.discard(histories, playerId(guildId, userId));
  });
  const query = { prefix: `${rivalries.name}/${guildId}:`, limit: DOCUMENTS_PER_COMMIT };
  let members = await store.members(userIndex(userId), query);
  while (members.length > 0) {
    const ids = members.map((member) => parseRef(member).id);
    await store.update(guildId, (transaction) =>
      Promise.all(ids.map((id) => transaction.discard(rivalries, id))),
    );
    await yieldToEventLoop();
    members = await store.members(userIndex(userId), { ...query, after: members.at(-1) });
  }
  return undefined;
}
