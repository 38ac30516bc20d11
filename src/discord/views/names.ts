import type { Localizer } from './localizer.js';
import { playerName } from './plain-text.js';

/** As long as a mention. A longer name would wrap on a phone, or take a full bracket past 4,000 characters. */
export const LONGEST_NAME = 23;

/** The name that a player has in a game, cut to fit. No id stands for a user who was erased. */
export function nameOf(
  localizer: Localizer,
  { names }: { readonly names: Readonly<Record<string, string>> },
  userId: string | null | undefined,
): string {
  return userId ? playerName(userId, names[userId], LONGEST_NAME) : erasedName(localizer);
}

export function erasedName({ t }: Pick<Localizer, 't'>): string {
  return `*${t('tournament.erased')}*`;
}
