import { ButtonStyle, bold, heading, subtext } from 'discord.js';
import { habitLine } from '../../computer/habit-line.js';
import type { RatingChanges, Unrated } from '../../referee/documents/match.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { recordedWinner } from '../../rules/duel.js';
import { otherSeat, type Pair, SEATS } from '../../rules/match.js';
import { RATED_PER_DAY } from '../../rules/rating.js';
import { ANYONE, BUTTONS, stakeMarkOf } from './buttons.js';
import type { Localizer } from './localizer.js';
import { button, type Line, type Row, row, signed } from './parts.js';
import { stakeResultLine } from './terms.js';

/** How a match ended: the verdict, the reason if it was not points, and what follows from it. */
export function endingLines(localizer: Localizer, game: PublicMatch, names: Pair<string>): Line[] {
  const { duel, computer, ratings, stake } = game;
  const habit = computer && habitLine(localizer.t, duel.match.variant, computer.habit, computer.tell);
  const winner = recordedWinner(duel);
  return [
    verdict(localizer, game, names),
    reasonLine(localizer, game, names),
    winner !== undefined && stakeResultLine(localizer, stake, names[otherSeat(winner)], 'loser'),
    ...(ratings ? ratingLines(localizer, ratings, names) : []),
    habit && `💡 ${habit}`,
  ];
}

/** A banned player could not accept, so a match that a ban has ended has none. */
export function rematchRow({ t }: Localizer, game: PublicMatch): Row | false {
  const { id, phase, challengerId, opponentId, slow, stake, duel, host, endedByBan } = game;
  const { points, variant } = duel.match;
  const terms = [points, variant, slow ? 'slow' : 'live', ...stakeMarkOf(stake)] as const;
  const customId = host?.hasData
    ? BUTTONS.storedRematch.id(id)
    : BUTTONS.duelRematch.id(id, challengerId, opponentId ?? ANYONE, ...terms);
  const label = t(phase === 'over' ? 'buttons.rematch' : 'buttons.challengeAgain');
  return !endedByBan && row(button(customId, label, ButtonStyle.Primary));
}

function verdict({ t }: Localizer, { duel, computer }: PublicMatch, names: Pair<string>): string {
  const winner = recordedWinner(duel);
  if (winner === undefined) return bold(t('duel.noResult'));
  if (!computer) return heading(`🏆 ${t('duel.won', { player: names[winner] })}`, 3);
  return winner === 0 ? heading(`🏆 ${t('solo.won')}`, 3) : heading(t('solo.lost'), 3);
}

function reasonLine({ t }: Localizer, { duel, slow, endedByBan }: PublicMatch, names: Pair<string>): Line {
  if (!duel.ending || duel.ending.reason === 'points') return null;
  const { reason, loser } = duel.ending;
  if (loser === null && slow) return t('slow.abandoned');
  if (loser === null) return t(reason === 'unshown' ? 'duel.unshown' : 'duel.abandoned');
  if (endedByBan) return t('duel.removed', { player: names[loser] });
  return t(reason === 'forfeit' ? 'duel.forfeited' : 'duel.timedOut', { player: names[loser] });
}

/** A stake needs no line here, since the board has said from the start that it makes the match unrated. */
export function unratedLine({ t }: Localizer, why: Unrated): string | null {
  if (why === 'stake') return null;
  return subtext(why === 'capped' ? t('duel.unrated', { count: RATED_PER_DAY }) : t('duel.newAccount'));
}

function ratingLines(localizer: Localizer, ratings: RatingChanges, names: Pair<string>): Line[] {
  if (typeof ratings === 'string') return [unratedLine(localizer, ratings)];
  return SEATS.map((seat) => {
    const { before, after } = ratings[seat];
    return `${after >= before ? '📈' : '📉'} ${names[seat]} ${before} → ${bold(`${after}`)} (${signed(after - before)})`;
  });
}
