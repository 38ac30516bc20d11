import {
  type APISectionComponent,
  ButtonStyle,
  ComponentType,
  channelLink,
  channelMention,
  messageLink,
} from 'discord.js';
import type { Place } from '../../referee/documents/game.js';
import type { Refusal } from '../../referee/refusals.js';
import type { Reminder } from '../../referee/table.js';
import { movesOf } from '../../rules/variants.js';
import { BUTTONS } from '../buttons.js';
import type { Message } from '../message.js';
import type { Voice } from '../voice.js';
import { button, countdown, mention, moveName, row, small, text } from './parts.js';

export function noticeView(sentence: string): Message {
  return { components: [text(sentence)] };
}

export function refusalView(voice: Voice, refusal: Refusal): Message {
  const { t } = voice;
  const sentence = text(wordRefusal(voice, refusal));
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

export function confirmView({ t }: Voice, question: string, confirmId: string): Message {
  const choices = row(
    button(confirmId, t('buttons.confirm'), ButtonStyle.Danger),
    button(BUTTONS.dismiss.id(), t('buttons.cancel')),
  );
  return { components: [text(question), choices] };
}

export function movedView({ t }: Voice, place: Place, messageId: string | null): Message {
  return noticeView(small(t('board.moved', { link: linkTo(place, messageId) })));
}

export function reminderView(
  voice: Voice,
  place: Place,
  messageId: string | null,
  reminder: Reminder,
): Message {
  const sentence = voice.t('board.reminder', {
    players: voice.list(reminder.userIds.map(mention)),
    when: countdown(reminder.deadline),
    link: linkTo(place, messageId),
  });
  return { ...noticeView(`⏰ ${sentence}`), pings: reminder.userIds };
}

function wordRefusal(voice: Voice, refusal: Refusal): string {
  const { t, commands } = voice;
  switch (refusal.refused) {
    case 'alreadyMoved':
      return t('refusals.alreadyMoved', { move: t(`moves.${refusal.move}.inline`) });
    case 'unknownMove':
      return t('refusals.unknownMove', {
        moves: voice.list(movesOf(refusal.variant).map((move) => moveName(voice, move))),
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
