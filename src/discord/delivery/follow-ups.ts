import type { Logger } from '../../base/logger.js';
import { moveBoard } from '../../referee/actions/boards.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { BoardMessage } from '../../referee/documents/game-fields.js';
import type { Referee } from '../../referee/game/referee.js';
import { isUsable } from '../../referee/game/tokens.js';
import { boardView } from '../views/board.js';
import type { Localizer } from '../views/localizer.js';
import { movedView, reminderView } from '../views/reminder.js';
import type { BoardUpdater } from './board-updater.js';
import type { Webhook } from './webhook.js';

/** What it takes to show a game in Discord. */
export interface Delivery {
  readonly referee: Referee;
  readonly boards: BoardUpdater;
  readonly webhook: Webhook;
  readonly log: Logger;
  readonly localizerFor: (locale: string) => Localizer;
}

/** Shows a change that no interaction is waiting on, such as a time-out. It never throws. */
export async function showUnprompted(delivery: Delivery, update: GameUpdate): Promise<void> {
  await delivery.boards.edit(update);
  await sendPings(delivery, update);
}

/** An edit pings nobody, so a reminder or a tournament's new stage is a new message. It never throws. */
export async function sendPings(delivery: Delivery, update: GameUpdate): Promise<void> {
  const { referee, webhook, log, localizerFor } = delivery;
  const { game, board, lastPass, reminder, pings } = update;
  if (!isUsable(lastPass, referee.now())) return;
  const localizer = localizerFor(game.language);
  try {
    if (pings) {
      const post = await webhook.followUp(lastPass, { pings, ...boardView(localizer, game) });
      await adoptPost(delivery, update, post);
    }
    if (reminder) {
      const messageId =
        board?.messageId ?? (isUsable(board, referee.now()) ? await webhook.messageIdOf(board) : null);
      await webhook.followUp(lastPass, reminderView(localizer, game.place, messageId, reminder));
    }
  } catch (err) {
    log.warn({ err }, 'A ping could not be sent. The game is not affected.');
  }
}

/** Makes a new post of `shown` the game's public board, and turns the old board into a link. It never throws. */
export async function adoptPost(
  { referee, boards, webhook, log, localizerFor }: Delivery,
  { game: shown }: GameUpdate,
  post: BoardMessage | null,
): Promise<void> {
  // A game's first post has no id yet, and was stored with the game.
  if (!post?.messageId) return;
  try {
    const moved = await moveBoard(referee, shown.id, post);
    if (!moved) return;
    const { update, oldBoard } = moved;
    await boards.editNewPost(update, shown.version);
    if (!isUsable(oldBoard, referee.now())) return;
    await webhook.edit(oldBoard, movedView(localizerFor(shown.language), shown.place, post.messageId));
  } catch (err) {
    log.warn({ err }, 'An old board could not be replaced by a link. The game is not affected.');
  }
}
