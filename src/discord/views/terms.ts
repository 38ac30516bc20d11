import { bold } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import type { Find } from '../../rules/group.js';
import type { Localizer } from './localizer.js';
import { type Line, termsLine } from './parts.js';
import { plainText } from './plain-text.js';

/** What a duel's board says of its terms, from the challenge on. */
export function matchTerms(localizer: Localizer, { duel, slow, stake }: PublicMatch): string {
  const { t } = localizer;
  return termsLine(localizer, duel.match, slow && `🐢 ${t('slow.title')}`, stake && t('stake.unrated'));
}

export function stakeLine({ t }: Localizer, stake: string | null): string | null {
  return stake && `🎯 ${t('stake.is', { stake: plainText(stake) })}`;
}

/** A stake falls on a loser, but the winner of a group wins it. */
export function stakeResultLine({ t }: Localizer, stake: string | null, player: string, as: Find): Line {
  const key = as === 'loser' ? 'stake.falls' : 'stake.won';
  return stake && `🎯 ${t(key, { player, stake: bold(plainText(stake)) })}`;
}
