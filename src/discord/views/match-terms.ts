import type { PublicMatch } from '../../referee/game/public-game.js';
import type { Localizer } from './localizer.js';
import { joinWithDots, termsLine } from './parts.js';

/** What a duel's board says of its terms, from the challenge on. */
export function matchTerms(localizer: Localizer, { duel, computer, slow, stake }: PublicMatch): string {
  const { t } = localizer;
  const extra = computer
    ? t(`difficulties.${computer.difficulty}`)
    : joinWithDots(slow && `🐢 ${t('slow.title')}`, stake && t('stake.unrated'));
  return termsLine(localizer, duel.match, extra);
}
