import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import { kindOf, stillIdle } from '../../referee/actions/kinds.js';
import { REPOST_WITH_LEFT } from '../../referee/arena/clock.js';
import { hashedId } from '../../referee/documents/fields.js';
import type { Game } from '../../referee/documents/game.js';
import { canShow, isUsable, type SentMessage } from '../../referee/documents/messages.js';
import type { News } from '../../referee/documents/outbox.js';
import { shownDeadline } from '../../referee/game/turns.js';
import { newsView, viewsOf } from '../views/board.js';
import type { Message } from '../views/message.js';
import { linkTo } from '../views/parts.js';
import { pingView, reminderView, yourMoveLine } from '../views/pings.js';
import { drawPublic, type ViewTools } from './boards.js';
import type { GuildApi } from './guild-api.js';
import type { Receipts } from './receipts.js';
import { BLOCKED_BY_AUTOMOD, hasCode } from './responder.js';
import { type Webhook, whyGone } from './webhook.js';

/** AutoMod refuses a message that mentions more people than a server's limit, which is this at most. */
export const MOST_PINGS_A_MESSAGE = 50;

const TOO_MANY_FOLLOW_UPS = RESTJSONErrorCodes.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages;

export interface NewsOptions extends ViewTools {
  readonly webhook: Webhook;
  readonly guildApi: GuildApi;
  readonly receipts: Receipts;
}

/** The news as it stands by the time that it can be sent, or undefined if events have overtaken it. */
export function whatStillApplies(game: Game, news: News, now: number): News | undefined {
  const idle = stillIdle(game, news).map(({ userId }) => userId);
  const isUntold = (userId: string): boolean => !kindOf(game).wasTold?.(game, userId);
  const onlyFor = (userIds: readonly string[]): News | undefined =>
    userIds.length > 0 || news.userIds.length === 0 ? { ...news, userIds } : undefined;
  switch (news.about) {
    case 'turn':
    case 'reminder':
      return idle.length > 0 ? onlyFor(idle.filter(isUntold)) : undefined;
    case 'lostBoard':
      return canShow(game, null, now + REPOST_WITH_LEFT) ? undefined : onlyFor(idle);
    case 'round':
      return idle.length > 0 ? news : undefined;
    case 'start':
      return game.phase === 'playing' ? news : undefined;
    case 'result':
      return onlyFor(news.userIds.filter(isUntold));
  }
}

export function hasRoute(game: Game, news: News, now: number): boolean {
  return isUsable(game.lastPass, now) || mayUseChannel(game, news);
}

/** A post by the channel's own route cannot be edited with a token, so it can be neither a board nor a reminder. */
function mayUseChannel({ botMayPost }: Game, { about }: News): boolean {
  return botMayPost && (about === 'start' || about === 'turn' || about === 'result');
}

/** Sends one message of the news, and resolves to those who need no further ping. */
export async function sendNews(options: NewsOptions, game: Game, news: News): Promise<readonly string[]> {
  const { referee, receipts, localizerFor } = options;
  const { about, version } = news;
  const userIds = news.userIds.slice(0, MOST_PINGS_A_MESSAGE);
  const localizer = localizerFor(game.language);
  const isBoardLost = !canShow(game, null, referee.now());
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

  const view = newsView(localizer, kindOf(game).toPublic(referee, game), {
    about,
    userIds,
    link,
    isBoardLost,
  });
  try {
    const message = await post(options, game, news, view);
    // An edit pings nobody, and a board's ping reaches a phone without text. So a plain ping becomes the board.
    const isNewBoard = isBoardLost || about === 'lostBoard' || viewsOf(game).postedAnewFor?.includes(about);
    if (message && isNewBoard && userIds.length === news.userIds.length) receipts.adopt(game, message);
    receipts.told(game, userIds);
    return userIds;
  } catch (error) {
    if (!hasCode(error, BLOCKED_BY_AUTOMOD)) throw error;
    // AutoMod may object to a name or to the number of mentions, so this tries once with less of both.
    const isBare = about === 'turn';
    const message = await post(
      options,
      game,
      news,
      isBare ? pingView(userIds, `${yourMoveLine(localizer, userIds)} ${link}`) : drawPublic(options, game),
    );
    if (isBare) receipts.told(game, userIds);
    else if (message) receipts.adopt(game, message);
    return news.userIds;
  }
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
      if (!mayUseChannel(game, news) || hasCode(error, BLOCKED_BY_AUTOMOD)) throw error;
    }
  }
  try {
    const nonce = hashedId(game.id, news.about, news.version, news.userIds.length);
    await guildApi.post(game.place.channelId, message, nonce);
    return undefined;
  } catch (error) {
    if (error instanceof DiscordAPIError && !hasCode(error, BLOCKED_BY_AUTOMOD))
      receipts.canUseChannel(game.id, false);
    throw error;
  }
}
