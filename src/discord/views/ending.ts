import { ButtonStyle, bold, heading, subtext } from 'discord.js';
import { habitLine } from '../../computer/habit-line.js';
import type { RatingChanges } from '../../referee/documents/match.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { type Ending, recordedWinner } from '../../rules/duel.js';
import { type Pair, SEATS } from '../../rules/match.js';
import { RATED_PER_DAY } from '../../rules/rating.js';
import { ANYONE, BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import type { Row } from './parts.js';
import { button, row } from './parts.js';

/** How a match ended: the verdict, the reason if it was not points, and what follows from it. */
export function endingLines(localizer: Localizer, game: PublicMatch, names: Pair<string>): string[] {
  const { duel, computer, ratings } = game;
  const habit = computer && habitLine(localizer.t, duel.match.variant, computer.habit, computer.tell);
  return [
    verdict(localizer, game, names),
    ...(duel.ending ? reasonLines(localizer, duel.ending, names) : []),
    ...(ratings ? ratingLines(localizer, ratings, names) : []),
    ...(habit ? [`💡 ${habit}`] : []),
  ];
}

export function rematchRow({ t }: Localizer, { challengerId, opponentId, computer, duel }: PublicMatch): Row {
  const { points, variant } = duel.match;
  const id = computer
    ? BUTTONS.soloRematch.id(challengerId, points, variant, computer.difficulty)
    : BUTTONS.duelRematch.id(challengerId, opponentId ?? ANYONE, points, variant);
  return row(button(id, t('buttons.rematch'), ButtonStyle.Primary));
}

function verdict({ t }: Localizer, { duel, computer }: PublicMatch, names: Pair<string>): string {
  const winner = recordedWinner(duel);
  if (winner === undefined) return bold(t('duel.noResult'));
  if (!computer) return heading(`🏆 ${t('duel.won', { player: names[winner] })}`, 3);
  return winner === 0 ? heading(`🏆 ${t('solo.won')}`, 3) : heading(t('solo.lost'), 3);
}

function reasonLines({ t }: Localizer, { reason, loser }: Ending, names: Pair<string>): string[] {
  if (reason === 'points') return [];
  if (loser === null) return [t(reason === 'unshown' ? 'duel.unshown' : 'duel.abandoned')];
  return [t(reason === 'forfeit' ? 'duel.forfeited' : 'duel.timedOut', { player: names[loser] })];
}

function ratingLines({ t }: Localizer, ratings: RatingChanges, names: Pair<string>): string[] {
  if (ratings === 'capped') return [subtext(t('duel.unrated', { count: RATED_PER_DAY }))];
  return SEATS.map((seat) => {
    const { before, after } = ratings[seat];
    const change = after >= before ? `+${after - before}` : `${after - before}`;
    return `${after >= before ? '📈' : '📉'} ${names[seat]} ${before} → ${bold(`${after}`)} (${change})`;
  });
}
