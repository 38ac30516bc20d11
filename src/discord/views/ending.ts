import { wordAfterword } from '../../computer/afterword.js';
import type { RatingChanges } from '../../referee/documents/game.js';
import type { PublicComputer, PublicMatch } from '../../referee/game/public-game.js';
import { type Ending, recordedWinner } from '../../rules/duel.js';
import { type Pair, SEATS } from '../../rules/match.js';
import { RATED_PER_DAY } from '../../rules/rating.js';
import type { Localizer } from './localizer.js';
import { small } from './parts.js';

/** How a match ended: the verdict, the reason if it was not points, and what follows from it. */
export function endingLines(localizer: Localizer, game: PublicMatch, names: Pair<string>): string[] {
  const { duel, computer, ratings } = game;
  return [
    verdict(localizer, game, names),
    ...(duel.ending ? reasonLines(localizer, duel.ending, names) : []),
    ...(ratings ? ratingLines(localizer, ratings, names) : []),
    ...(computer ? habitLines(localizer, computer) : []),
  ];
}

function verdict({ t }: Localizer, { duel, computer }: PublicMatch, names: Pair<string>): string {
  const winner = recordedWinner(duel);
  if (winner === undefined) return `**${t('duel.noResult')}**`;
  if (!computer) return `### 🏆 ${t('duel.won', { player: names[winner] })}`;
  return winner === 0 ? `### 🏆 ${t('solo.won')}` : `### ${t('solo.lost')}`;
}

function reasonLines({ t }: Localizer, { reason, loser }: Ending, names: Pair<string>): string[] {
  if (reason === 'points') return [];
  if (loser === null) return [t('duel.abandoned')];
  return [t(reason === 'forfeit' ? 'duel.forfeited' : 'duel.timedOut', { player: names[loser] })];
}

function ratingLines({ t }: Localizer, ratings: RatingChanges, names: Pair<string>): string[] {
  if (ratings === 'capped') return [small(t('duel.unrated', { count: RATED_PER_DAY }))];
  return SEATS.map((seat) => {
    const { before, after } = ratings[seat];
    const change = after >= before ? `+${after - before}` : `${after - before}`;
    return `${after >= before ? '📈' : '📉'} ${names[seat]} ${before} → **${after}** (${change})`;
  });
}

function habitLines({ t }: Localizer, { habit, tell }: PublicComputer): string[] {
  const sentence = wordAfterword(t, habit, tell);
  return sentence ? [`💡 ${sentence}`] : [];
}
