import { ButtonStyle } from 'discord.js';
import type { Outcome } from '../../referee/game/commit.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, row, text } from './parts.js';

export function noticeView(sentence: string): Message {
  return { components: [text(sentence)] };
}

/** What the actor is told in a message of its own. A private board has a line for most of it. */
export function outcomeNotice(
  { t }: Localizer,
  { game, stale, notice }: Outcome,
  { isOnBoard }: { isOnBoard: boolean },
): Message | undefined {
  if (notice === 'pingNeedsPress') {
    const ping = button(BUTTONS.pingOpponent.id(game.id), t('buttons.pingOpponent'), ButtonStyle.Primary);
    return { components: [text(t('notices.pingNeedsPress')), row(ping)] };
  }
  const sentence = stale === 'old board' ? 'notCounted' : notice;
  return sentence && !isOnBoard ? noticeView(t(`notices.${sentence}`)) : undefined;
}

export function confirmView(
  { t }: Localizer,
  question: string,
  confirmId: string,
  dismissLabel: string = t('buttons.cancel'),
): Message {
  const choices = row(
    button(confirmId, t('buttons.confirm'), ButtonStyle.Danger),
    button(BUTTONS.dismiss.id(), dismissLabel),
  );
  return { components: [text(question), choices] };
}
