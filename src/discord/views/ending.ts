import { ButtonStyle, bold, heading, subtext } from 'discord.js';
import { habitLine } from '../../computer/habit-line.js';
import type { RatingChanges, Unrated } from '../../referee/documents/match.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { type Ending, recordedWinner } from '../../rules/duel.js';
import { otherSeat, type Pair, SEATS } from '../../rules/match.js';
import { RATED_PER_DAY } from '../../rules/rating.js';
import { ANYONE, BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import { button, type Row, row, signed } from './parts.js';
import { stakeResultLine } from './terms.js';

/** How a match ended: the verdict, the reason if it was not points, and what follows from it. */
export function endingLines(localizer: Localizer, game: PublicMatch, names: Pair<string>): (string | null)[] {
  const { duel, computer, ratings, stake } = game;
  const habit = computer && habitLine(localizer.t, duel.match.variant, computer.habit, computer.tell);
  const winner = recordedWinner(duel);
  return [
    verdict(localizer, game, names),
    ...(duel.ending ? reasonLines(localizer, game, duel.ending, names) : []),
    winner === undefined ? null : stakeResultLine(localizer, stake, names[otherSeat(winner)]),
    ...(ratings ? ratingLines(localizer, ratings, names) : []),
    ...(habit ? [`💡 ${habit}`] : []),
  ];
}

/** A banned player could not accept, so a match that a ban has ended has none. */
export function rematchRow(
  { t }: Localizer,
  { id, phase, challengerId, opponentId, slow, duel, host, endedByBan }: PublicMatch,
): Row | false {
  if (endedByBan) return false;
  const { points, variant } = duel.match;
  const customId = host?.hasData
    ? BUTTONS.storedRematch.id(id)
    : BUTTONS.duelRematch.id(id, challengerId, opponentId ?? ANYONE, points, variant, slow ? 'slow' : 'live');
  return row(
    button(customId, t(phase === 'over' ? 'buttons.rematch' : 'buttons.challengeAgain'), ButtonStyle.Primary),
  );
}

function verdict({ t }: Localizer, { duel, computer }: PublicMatch, names: Pair<string>): string {
  const winner = recordedWinner(duel);
  if (winner === undefined) return bold(t('duel.noResult'));
  if (!computer) return heading(`🏆 ${t('duel.won', { player: names[winner] })}`, 3);
  return winner === 0 ? heading(`🏆 ${t('solo.won')}`, 3) : heading(t('solo.lost'), 3);
}

function reasonLines(
  { t }: Localizer,
  { slow, endedByBan }: PublicMatch,
  { reason, loser }: Ending,
  names: Pair<string>,
): string[] {
  if (reason === 'points') return [];
  if (loser === null && slow) return [t('slow.abandoned')];
  if (loser === null) return [t(reason === 'unshown' ? 'duel.unshown' : 'duel.abandoned')];
  if (endedByBan) return [t('duel.removed', { player: names[loser] })];
  return [t(reason === 'forfeit' ? 'duel.forfeited' : 'duel.timedOut', { player: names[loser] })];
}

/** A stake needs no line here, since the board has said from the start that it makes the match unrated. */
export function unratedLine({ t }: Localizer, why: Unrated): string | null {
  if (why === 'stake') return null;
  return subtext(why === 'capped' ? t('duel.unrated', { count: RATED_PER_DAY }) : t('duel.newAccount'));
}

function ratingLines(localizer: Localizer, ratings: RatingChanges, names: Pair<string>): (string | null)[] {
  if (typeof ratings === 'string') return [unratedLine(localizer, ratings)];
  return SEATS.map((seat) => {
    const { before, after } = ratings[seat];
    return `${after >= before ? '📈' : '📉'} ${names[seat]} ${before} → ${bold(`${after}`)} (${signed(after - before)})`;
  });
}
