import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import { kindOf, stillIdle } from '../../referee/actions/kinds.js';
import { REPOST_WITH_LEFT } from '../../referee/arena/clock.js';
import { hashedId } from '../../referee/documents/fields.js';
import type { Game } from '../../referee/documents/game.js';
import type { SentMessage } from '../../referee/documents/messages.js';
import { canShow, isUsable } from '../../referee/documents/messages.js';
import type { News } from '../../referee/documents/outbox.js';
import { shownDeadline } from '../../referee/game/turns.js';
import { newsView } from '../views/board.js';
import type { Message } from '../views/message.js';
import { linkTo } from '../views/parts.js';
import { reminderView } from '../views/pings.js';
import type { ViewTools } from './boards.js';
import type { GuildApi } from './guild-api.js';
import type { Receipts } from './receipts.js';
import { hasCode } from './responder.js';
import type { Webhook } from './webhook.js';
import { whyGone } from './webhook.js';

/** Discord would ping a hundred, but no more than this many mentions fit into 2,000 characters with a sentence. */
export const MOST_PINGS_A_MESSAGE = 65;

const TOO_MANY_FOLLOW_UPS = RESTJSONErrorCodes.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages;

export interface NewsOptions extends ViewTools {
  readonly webhook: Webhook;
  readonly guildApi: GuildApi;
  readonly receipts: Receipts;
}

/** The news as it stands by the time that it can be sent, or undefined if events have overtaken it. */
export function whatStillApplies(game: Game, news: News, now: number): News | undefined {
  const idle = stillIdle(game, news).map(({ userId }) => userId);
  switch (news.about) {
    case 'turn':
    case 'reminder':
      return idle.length > 0 ? { ...news, userIds: idle } : undefined;
    case 'lostBoard':
      if (canShow(game, null, now + REPOST_WITH_LEFT)) return undefined;
      return news.userIds.length === 0 || idle.length > 0 ? { ...news, userIds: idle } : undefined;
    case 'stage':
      return idle.length > 0 ? news : undefined;
    case 'arenaStart':
      return game.phase === 'playing' ? news : undefined;
    case 'result':
    case 'arenaEnd':
      return news;
  }
}

export function hasRoute(game: Game, news: News, now: number): boolean {
  return isUsable(game.lastPass, now) || mayUseChannel(game, news);
}

/** A post by the channel's own route cannot be edited with a token, so it can be neither a board nor a reminder. */
function mayUseChannel({ botMayPost }: Game, { about }: News): boolean {
  return botMayPost && (about === 'arenaStart' || about === 'arenaEnd');
}

/** Sends one message of the news, and resolves to those whom it pinged. */
export async function sendNews(options: NewsOptions, game: Game, news: News): Promise<readonly string[]> {
  const { referee, receipts, localizerFor } = options;
  const { about, version } = news;
  const userIds = news.userIds.slice(0, MOST_PINGS_A_MESSAGE);
  const localizer = localizerFor(game.language);
  const link = linkTo(game.place, game.board?.messageId ?? null);

  if (about === 'reminder') {
    const deadline = shownDeadline(
      referee,
      game,
      Math.min(...stillIdle(game, news).map((idle) => idle.deadline)),
    );
    const message = await post(options, game, news, reminderView(localizer, link, userIds, deadline));
    if (message) receipts.reminded(game, { message, userIds, version, deadline });
    return userIds;
  }
  const view = newsView(localizer, kindOf(game).toPublic(referee, game), { about, userIds, link });
  const message = await post(options, game, news, view);
  // An edit pings nobody, and a board's ping reaches a phone without text. So a plain ping becomes the board.
  const replacesLostBoard = (about === 'turn' || about === 'result') && !canShow(game, null, referee.now());
  if (message && (about === 'stage' || about === 'lostBoard' || replacesLostBoard))
    receipts.adopt(game, message);
  return userIds;
}

/** Posts with the newest token, or else by the channel's own route, which gives no message to edit. */
async function post(
  options: NewsOptions,
  game: Game,
  news: News,
  message: Message,
): Promise<SentMessage | undefined> {
  const { referee, webhook, guildApi, receipts } = options;
  if (isUsable(game.lastPass, referee.now())) {
    try {
      const sent = await webhook.followUp(game.lastPass, message);
      if (!sent.isPrivate) return sent.message;
      receipts.canFollowUp(game.id, null);
      throw new Error('Discord showed a public message to one person only.');
    } catch (error) {
      if (whyGone(error) || hasCode(error, TOO_MANY_FOLLOW_UPS)) receipts.canFollowUp(game.id, null);
      if (!mayUseChannel(game, news)) throw error;
    }
  }
  try {
    const nonce = hashedId(game.id, news.about, news.version, news.userIds.length);
    await guildApi.post(game.place.channelId, message, nonce);
    return undefined;
  } catch (error) {
    if (error instanceof DiscordAPIError) receipts.canUseChannel(game.id, false);
    throw error;
  }
}
