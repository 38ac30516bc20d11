import { ButtonStyle, bold, heading, subtext } from 'discord.js';
import type { PublicEntrant } from '../../referee/game/public-game.js';
import { isOnStreak, NO_PAIRING_IN_LAST } from '../../rules/arena.js';
import { formatScore } from '../../rules/match.js';
import { movesOf } from '../../rules/variants.js';
import { BUTTONS } from './buttons.js';
import { unratedLine } from './ending.js';
import { type GameViews, statusLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import { nameOf } from './names.js';
import {
  button,
  type Container,
  container,
  countdown,
  divider,
  joinWithDots,
  type Line,
  moveButtons,
  row,
  scoreHeading,
  text,
} from './parts.js';

type CurrentMatch = NonNullable<PublicEntrant['match']>;

const WAITING_EMOJI = { signedUp: '✅', pairing: '⏳', paused: '⏸️', closing: '🏁' };

export const entrantViews: GameViews<PublicEntrant> = {
  board: entrantContainer,
  hasPublicBoard: false,
  title: ({ t }) => t('arena.title'),
};

/** A player's private board in an arena. From the divider down it has the same lines in every state, so no button moves. */
function entrantContainer(localizer: Localizer, game: PublicEntrant, viewer?: Viewer): Container {
  const { t, colours } = localizer;
  const { id, phase, sheet, rank, match, isPaused } = game;
  const standing = bold(t('arena.standing', { score: sheet.score, rank }));
  if (phase === 'finished')
    return container(colours.won, text(heading(`🎪 ${t('arena.over')}`, 3), standing));
  if (phase === 'left') return container(colours.quiet, text(t('notices.leftArena')));
  if (phase === 'banned') return container(colours.quiet, text(t('refusals.banned')));
  if (phase === 'cancelled') return container(colours.quiet, text(t('arena.cancelled')));

  const pause = isPaused
    ? button(BUTTONS.pause.id(id, 'off'), t('buttons.resume'), ButtonStyle.Success)
    : button(BUTTONS.pause.id(id, 'on'), t('buttons.pause'));
  const moves = moveButtons(localizer, id, match?.duel.openedIn ?? 0, game.variant);
  return container(
    match ? colours.playing : colours.waiting,
    text(
      clockLine(localizer, game),
      `${standing}${isOnStreak(sheet) ? ' 🔥' : ''}`,
      ...lastMatchLines(localizer, game),
    ),
    divider(),
    text(...(match ? playingLines(localizer, game, match, viewer) : waitingLines(localizer, game))),
    { ...moves, components: moves.components.map((move) => ({ ...move, disabled: !match })) },
    row(pause),
  );
}

function clockLine({ t }: Localizer, { arenaPhase, startsAt, endsAt }: PublicEntrant): string {
  const hasStarted = arenaPhase !== 'booked';
  const label = t(hasStarted ? 'arena.end' : 'arena.start');
  return subtext(countdown(hasStarted ? endsAt : startsAt, `🎪 ${label}`));
}

function playingLines(
  localizer: Localizer,
  game: PublicEntrant,
  { opponentId, duel }: CurrentMatch,
  viewer: Viewer | undefined,
): string[] {
  const { t } = localizer;
  const { score, recent, rounds } = duel.match;
  const round = joinWithDots(t('board.round', { round: rounds + 1 }), game.isPaused && '⏸️');
  return [
    heading(`⚔️ ${nameOf(localizer, game, opponentId)}`, 3),
    scoreHeading(localizer, score, recent.at(-1)),
    subtext(countdown(duel.deadline, round)),
    statusLine(localizer, viewer ?? { userId: game.userId }),
  ];
}

function waitingLines(localizer: Localizer, game: PublicEntrant): string[] {
  const { t } = localizer;
  const { lastMatch, points, pausedFor } = game;
  const reason = whyWaiting(game);
  return [
    heading(`${WAITING_EMOJI[reason]} ${t(`arena.${reason}`)}`, 3),
    lastMatch?.lastRound
      ? scoreHeading(localizer, lastMatch.score, lastMatch.lastRound)
      : heading(movesOf(game.variant).map(localizer.emojiOf).join(' ')),
    subtext(
      reason === 'paused' && pausedFor
        ? t(`arena.pausedFor.${pausedFor}`)
        : t('board.target', { count: points }),
    ),
    t(`arena.${reason}Hint`),
  ];
}

/** Why a player has no match, as the catalogue names it. */
function whyWaiting(game: PublicEntrant): keyof typeof WAITING_EMOJI {
  if (game.arenaPhase === 'closing' || game.freeSince - game.clockSkew >= game.endsAt - NO_PAIRING_IN_LAST)
    return 'closing';
  if (game.isPaused) return 'paused';
  return game.arenaPhase === 'booked' ? 'signedUp' : 'pairing';
}

function lastMatchLines(localizer: Localizer, game: PublicEntrant): Line[] {
  const { t } = localizer;
  const { lastMatch } = game;
  if (!lastMatch) return [t('arena.noMatchYet')];
  const { outcome, score, lastRound, gained, unrated, opponentId, reason } = lastMatch;
  const result = t(`arena.last.${outcome}`, { opponent: nameOf(localizer, game, opponentId) });
  const details = joinWithDots(
    formatScore(score),
    lastRound?.map(localizer.emojiOf).join(''),
    gained > 0 && bold(`+${gained}`),
  );
  const isEarly = outcome === 'void' && (reason === 'timeout' || reason === 'forfeit');
  const why =
    reason &&
    reason !== 'points' &&
    subtext(t(isEarly ? `arena.endedEarly.${reason}` : `arena.endedBy.${reason}`));
  return [result, details, why, unrated && unratedLine(localizer, unrated)];
}
