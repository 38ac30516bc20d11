// Messages that point players to their board.

import { subtext, userMention } from 'discord.js';
import type { Place } from '../../referee/documents/game-fields.js';
import type { NewsToWord } from './game-views.js';
import type { Localizer } from './localizer.js';
import type { Message, PlainMessage } from './message.js';
import { noticeView } from './notice.js';
import { countdown, type Line, linkTo, type Row, text } from './parts.js';

export function reminderView(
  localizer: Localizer,
  link: string,
  userIds: readonly string[],
  deadline: number,
): PlainMessage {
  return pingView(userIds, `${yourMoveLine(localizer, userIds)} ${link}\n${countdown(deadline)}`);
}

export function yourMoveLine({ t, list }: Localizer, userIds: readonly string[]): string {
  return `⏰ ${t('pings.yourMove', { players: list(userIds.map(userMention)) })}`;
}

export function mentions(userIds: readonly string[]): string {
  return userIds.map(userMention).join(' ');
}

export function movedView({ t }: Localizer, place: Place, messageId: string | null): Message {
  return noticeView(subtext(t('board.moved', { link: linkTo(place, messageId) })));
}

/** A ping that asks for a press has the buttons, since the board may be far up. */
export function pingView(pings: readonly string[], content: string, buttons?: Row | false): PlainMessage {
  return { content, pings, components: buttons ? [buttons] : [] };
}

/** A board that is too old to edit would contradict the news, so nothing links to it. */
export function withLink(sentence: string, { link, isBoardLost }: NewsToWord): string {
  return isBoardLost ? sentence : `${sentence} ${link}`;
}

/** Says how a game ended, in the lines that its board has. A phone's notification shows only the start, and no heading. */
export function resultView(
  { t }: Localizer,
  { userIds }: NewsToWord,
  lines: readonly Line[],
  buttons?: Row | false,
): PlainMessage {
  const said = text(...lines).content.replaceAll(/^#+ /gm, '');
  const players = mentions(userIds.filter((userId) => !said.includes(userMention(userId))));
  return pingView(userIds, text(said, players && subtext(t('pings.to', { players }))).content, buttons);
}
