import type { Logger } from '../../base/logger.js';
import type { GameUpdate } from '../../referee/actions/game-update.js';
import type { Referee } from '../../referee/game/referee.js';
import { isUsable } from '../../referee/game/tokens.js';
import type { LocalizerFor } from '../views/localizer.js';
import type { BoardUpdater } from './board-updater.js';
import type { GuildApi } from './guild-api.js';
import type { Webhook } from './webhook.js';

/** What it takes to show a game in Discord. */
export interface Delivery {
  readonly referee: Referee;
  readonly boards: BoardUpdater;
  readonly webhook: Webhook;
  readonly guildApi: GuildApi;
  readonly log: Logger;
  readonly localizerFor: LocalizerFor;
}

/** The public board's message id, or null if it cannot be learned. A link then leads to the channel. */
export async function boardIdOf(
  { referee, webhook }: Delivery,
  { board }: GameUpdate,
): Promise<string | null> {
  return (
    board?.messageId ?? (isUsable(board, referee.now()) ? webhook.messageIdOf(board).catch(() => null) : null)
  );
}
