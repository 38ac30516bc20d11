import { bold, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import type { Localizer } from './localizer.js';
import { joinWithDots, termsLine } from './parts.js';
import { plainText } from './plain-text.js';

/** What a duel's board says of its terms, from the challenge on. */
export function matchTerms(localizer: Localizer, { duel, computer, slow, stake }: PublicMatch): string {
  const { t } = localizer;
  const extra = computer
    ? t(`difficulties.${computer.difficulty}`)
    : joinWithDots(slow && `🐢 ${t('slow.title')}`, stake && t('stake.unrated'));
  return termsLine(localizer, duel.match, extra);
}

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
