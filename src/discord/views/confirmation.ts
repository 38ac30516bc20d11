import { ButtonStyle } from 'discord.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Message } from './message.js';
import { button, row, text } from './parts.js';

export function confirmView({ t }: Localizer, question: string, confirmId: string): Message {
  const choices = row(
    button(confirmId, t('buttons.confirm'), ButtonStyle.Danger),
    button(BUTTONS.dismiss.id(), t('buttons.cancel')),
  );
  return { components: [text(question), choices] };
}
