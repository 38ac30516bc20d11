import { ButtonStyle } from 'discord.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, row, text } from './parts.js';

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
