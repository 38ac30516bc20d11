// Messages that point players to their board.

import { subtext, userMention } from 'discord.js';
import type { Place } from '../../referee/documents/game-fields.js';
import type { Localizer } from './localizer.js';
import type { Message, PlainMessage } from './message.js';
import { noticeView } from './notice.js';
import { countdown, linkTo } from './parts.js';

export function reminderView(
  localizer: Localizer,
  link: string,
  userIds: readonly string[],
  deadline: number,
): PlainMessage {
  return pingView(userIds, `${yourMoveLine(localizer, userIds)} ${link}`, countdown(deadline));
}

export function yourMoveLine({ t, list }: Localizer, userIds: readonly string[]): string {
  return `⏰ ${t('pings.yourMove', { players: list(userIds.map(userMention)) })}`;
}

export function movedView({ t }: Localizer, place: Place, messageId: string | null): Message {
  return noticeView(subtext(t('board.moved', { link: linkTo(place, messageId) })));
}

export function pingView(pings: readonly string[], ...lines: string[]): PlainMessage {
  return { content: lines.join('\n'), pings, components: [] };
}
