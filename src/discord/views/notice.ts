import {
  type APISectionComponent,
  ButtonStyle,
  ComponentType,
  channelLink,
  channelMention,
  messageLink,
} from 'discord.js';
import type { Place } from '../../referee/documents/game.js';
import type { Refusal } from '../../referee/game/refusals.js';
import type { Reminder } from '../../referee/game/transaction.js';
import { movesOf } from '../../rules/variants.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, countdown, mention, moveName, row, small, text } from './parts.js';

export function noticeView(sentence: string): Message {
  return { components: [text(sentence)] };
}

export function refusalView(localizer: Localizer, refusal: Refusal): Message {
  const { t } = localizer;
  const sentence = text(wordRefusal(localizer, refusal));
  if (refusal.refused === 'tooMany') {
    // A channel may be deleted or forgotten, so its game can be given up from here.
    const games = refusal.live.map(
      ({ gameId, channelId, solo }): APISectionComponent => ({
        type: ComponentType.Section,
        components: [text(`${solo ? '🤖' : '⚔️'} ${channelMention(channelId)}`)],
        accessory: button(BUTTONS.forfeit.id(gameId), t('buttons.forfeit'), ButtonStyle.Danger),
      }),
    );
    return { components: [sentence, ...games] };
  }
  if (!('gameId' in refusal)) return { components: [sentence] };
  const ways = row(
    button(BUTTONS.resume.id(refusal.gameId), t('buttons.resume'), ButtonStyle.Primary),
    button(BUTTONS.forfeit.id(refusal.gameId), t('buttons.forfeit'), ButtonStyle.Danger),
  );
  return { components: [sentence, ways] };
}

export function confirmView({ t }: Localizer, question: string, confirmId: string): Message {
  const choices = row(
    button(confirmId, t('buttons.confirm'), ButtonStyle.Danger),
    button(BUTTONS.dismiss.id(), t('buttons.cancel')),
  );
  return { components: [text(question), choices] };
}

export function movedView({ t }: Localizer, place: Place, messageId: string | null): Message {
  return noticeView(small(t('board.moved', { link: linkTo(place, messageId) })));
}

export function reminderView(
  localizer: Localizer,
  place: Place,
  messageId: string | null,
  reminder: Reminder,
): Message {
  const sentence = localizer.t('board.reminder', {
    players: localizer.list(reminder.userIds.map(mention)),
    when: countdown(reminder.deadline),
    link: linkTo(place, messageId),
  });
  return { ...noticeView(`⏰ ${sentence}`), pings: reminder.userIds };
}

function wordRefusal(localizer: Localizer, refusal: Refusal): string {
  const { t, commands } = localizer;
  switch (refusal.refused) {
    case 'alreadyMoved':
      return t('refusals.alreadyMoved', { move: t(`moves.${refusal.move}.inline`) });
    case 'unknownMove':
      return t('refusals.unknownMove', {
        moves: localizer.list(movesOf(refusal.variant).map((move) => moveName(localizer, move))),
      });
    case 'badOption':
      return t('refusals.badOption', { option: `\`${refusal.option}\`` });
    case 'tooMany':
      return t('refusals.tooMany', { limit: refusal.live.length });
    case 'lobbyFull':
    case 'tooFew':
      return t(`refusals.${refusal.refused}`, { limit: refusal.limit });
    default:
      return t(`refusals.${refusal.refused}`, commands);
  }
}

function linkTo({ guildId, channelId }: Place, messageId: string | null): string {
  const server = guildId ?? '@me';
  return messageId ? messageLink(channelId, messageId, server) : channelLink(channelId, server);
}
