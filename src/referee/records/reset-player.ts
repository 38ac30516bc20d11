import type { Store } from '../../store/types.js';
import { histories } from '../documents/history.js';
import { batchesNaming } from '../documents/indexes.js';
import { loadPlayer, playerId, players, savePlayer, withoutRecord } from '../documents/player.js';
import { rivalries } from '../documents/rivalry.js';
import type { Refusal } from '../game/refusals.js';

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
  for await (const ids of batchesNaming(store, userId, `${rivalries.name}/${guildId}:`)) {
    await store.update(guildId, (transaction) =>
      Promise.all(ids.map((id) => transaction.discard(rivalries, id))),
    );
  }
  return undefined;
}
