import { bold, userMention } from 'discord.js';
import type { Localizer } from './localizer.js';
import { plainText } from './plain-text.js';

export function stakeLine({ t }: Localizer, stake: string | null): string | null {
  return stake && `🎯 ${t('stake.is', { stake: plainText(stake) })}`;
}

export function stakeFallsLine(
  { t }: Localizer,
  stake: string | null,
  userId: string | null | undefined,
): string | null {
  return stake && userId
    ? `🎯 ${t('stake.falls', { player: userMention(userId), stake: bold(plainText(stake)) })}`
    : null;
}
