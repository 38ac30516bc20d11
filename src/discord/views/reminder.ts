// Messages that point players to their board.
import { channelLink, messageLink, subtext, userMention } from 'discord.js';
import type { Place } from '../../referee/documents/game-fields.js';
import type { PublicGame } from '../../referee/game/public-game.js';
import type { Reminder } from '../../referee/game/transaction.js';
import type { Localizer } from './localizer.js';
import type { Message, PlainMessage } from './message.js';
import { noticeView } from './notice.js';
import { countdown } from './parts.js';

export function reminderView(
  { t, list }: Localizer,
  place: Place,
  messageId: string | null,
  { userIds, deadline }: Reminder,
): PlainMessage {
  const sentence = t('pings.yourMove', { players: list(userIds.map(userMention)) });
  return pingView(userIds, `⏰ ${sentence} ${linkTo(place, messageId)}`, countdown(deadline));
}

/** What a new board says for the moment in which it pings its players. */
export function roundPingView(
  { t, list }: Localizer,
  game: PublicGame,
  userIds: readonly string[],
): PlainMessage {
  const players = list(userIds.map(userMention));
  if (game.kind === 'tournament') return pingView(userIds, `🏟️ ${t('pings.stage')} ${players}`);
  return pingView(userIds, `⏰ ${t('pings.yourMove', { players })}`);
}

export function movedView({ t }: Localizer, place: Place, messageId: string | null): Message {
  return noticeView(subtext(t('board.moved', { link: linkTo(place, messageId) })));
}

export function pingView(pings: readonly string[], ...lines: string[]): PlainMessage {
  return { content: lines.join('\n'), pings, components: [] };
}

export function linkTo({ guildId, channelId }: Place, messageId: string | null): string {
  const server = guildId ?? '@me';
  return messageId ? messageLink(channelId, messageId, server) : channelLink(channelId, server);
}
