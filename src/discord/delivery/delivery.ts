import type { Logger } from '../../base/logger.js';
import type { Tasks } from '../../base/tasks.js';
import type { Game } from '../../referee/documents/game.js';
import { type BoardLoops, createBoardLoops } from './board-loop.js';
import { boardsOf, type ViewTools } from './boards.js';
import type { GuildApi } from './guild-api.js';
import { createOutboxSender } from './outbox.js';
import { createReceipts, type Receipts } from './receipts.js';
import type { Webhook } from './webhook.js';

/** The two ways out to Discord: the board loops for a game's state, and the outbox for what must be said. */
export interface Delivery {
  readonly loops: BoardLoops;
  readonly receipts: Receipts;
  /** Marks all of a game's boards as dirty. */
  redraw(game: Game): void;
  sendOutbox(id: string): Promise<void>;
}

interface DeliveryOptions extends ViewTools {
  readonly webhook: Webhook;
  readonly guildApi: GuildApi;
  readonly background: Tasks;
  readonly log: Logger;
}

export function createDelivery(options: DeliveryOptions): Delivery {
  const { referee, background } = options;
  const receipts = createReceipts({
    ...options,
    markDirty: (game, boards) => loops.markDirty(game, boards),
    forceEdit: (game, board) => loops.forceEdit(game, board),
  });
  const loops = createBoardLoops({ ...options, receipts, now: referee.now });
  const send = createOutboxSender({ ...options, receipts });
  return {
    loops,
    receipts,
    redraw: (game) => loops.markDirty(game, boardsOf(options, game)),
    sendOutbox(id) {
      const sending = send(id);
      background.add(sending);
      return sending;
    },
  };
}
