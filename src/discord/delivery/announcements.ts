import { markUnannounced } from '../../referee/actions/arena.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import { isUsable } from '../../referee/game/tokens.js';
import { arenaEndView, arenaStartViews } from '../views/arena.js';
import type { PlainMessage } from '../views/message.js';
import { boardIdOf, type Delivery } from './delivery.js';

/** Announces an arena's start or end: with a live token if there is one, and else by the channel's own route. */
export async function announce(delivery: Delivery, update: GameUpdate): Promise<void> {
  const { referee, webhook, guildApi, localizerFor } = delivery;
  const { game, lastPass, announcement } = update;
  if (!announcement || game.kind !== 'arena') return;
  const { of, userIds } = announcement;
  const localizer = localizerFor(game.language);

  const send = async (message: PlainMessage, position: number): Promise<void> => {
    const post = (): Promise<void> =>
      guildApi.post(game.place.channelId, message, `${game.id}${of[0]}${position}`);
    if (!isUsable(lastPass, referee.now())) return post();
    await webhook
      .followUp(lastPass, message)
      .catch((error: unknown) => (game.botMayPost ? post() : Promise.reject(error)));
  };

  const messages =
    of === 'end'
      ? [arenaEndView(localizer, game)]
      : arenaStartViews(localizer, game, await boardIdOf(delivery, update), userIds);
  for (const [position, message] of messages.entries()) {
    try {
      await send(message, position);
    } catch (error) {
      if (position === 0) await markUnannounced(referee, game.id, of);
      throw error;
    }
  }
}
