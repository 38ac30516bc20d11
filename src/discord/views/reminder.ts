// Messages that point players to their board.
import { channelLink, messageLink, subtext, userMention } from 'discord.js';
import type { Place } from '../../referee/documents/game-fields.js';
import type { Reminder } from '../../referee/game/transaction.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { noticeView } from './notice.js';
import { countdown } from './parts.js';

export function reminderView(
  localizer: Localizer,
  place: Place,
  messageId: string | null,
  reminder: Reminder,
): Message {
  const sentence = localizer.t('board.reminder', {
    players: localizer.list(reminder.userIds.map(userMention)),
    when: countdown(reminder.deadline),
    link: linkTo(place, messageId),
  });
  return { ...noticeView(`⏰ ${sentence}`), pings: reminder.userIds };
}

export function movedView({ t }: Localizer, place: Place, messageId: string | null): Message {
  return noticeView(subtext(t('board.moved', { link: linkTo(place, messageId) })));
}

function linkTo({ guildId, channelId }: Place, messageId: string | null): string {
  const server = guildId ?? '@me';
  return messageId ? messageLink(channelId, messageId, server) : channelLink(channelId, server);
}
