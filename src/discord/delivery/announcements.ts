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
    const nonce = `${game.id}${of === 'start' ? position : 'end'}`;
    try {
      if (!isUsable(lastPass, referee.now())) throw new Error('No token is left to announce an arena with.');
      const post = await webhook.followUp(lastPass, message);
      if (!post) throw new Error("Discord showed an arena's announcement to one person only.");
    } catch (error) {
      if (!game.botMayPost) throw error;
      await guildApi.post(game.place.channelId, message, nonce);
    }
  };

  const messages =
    of === 'end'
      ? [arenaEndView(localizer, game)]
      : arenaStartViews(localizer, game, await boardIdOf(delivery, update), userIds);
  for (const [position, message] of messages.entries()) {
    try {
      await send(message, position);
    } catch (error) {
      // After the first message, another try would ping some players twice.
      if (position === 0) await markUnannounced(referee, game.id, of);
      throw error;
    }
  }
}
