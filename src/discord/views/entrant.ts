import { type APIContainerComponent, bold, heading, subtext } from 'discord.js';
import type { PublicEntrant } from '../../referee/game/public-game.js';
import { NO_PAIRING_IN_LAST } from '../../rules/arena.js';
import { formatScore } from '../../rules/match.js';
import { emojiOf } from '../../rules/variants.js';
import { BUTTONS } from './buttons.js';
import { unratedLine } from './ending.js';
import type { Localizer } from './localizer.js';
import { nameOf } from './names.js';
import {
  button,
  COLOURS,
  container,
  countdown,
  divider,
  joinWithDots,
  moveButtons,
  row,
  scoreHeading,
  text,
} from './parts.js';
import { statusLine, type Viewer } from './viewer.js';

const WAITING_EMOJI = { signedUp: '✅', pairing: '⏳', paused: '⏸️', closing: '🏁' };

/** A player's private board in an arena. From Pause down it has the same lines in every state, so no button moves. */
export function entrantContainer(
  localizer: Localizer,
  game: PublicEntrant,
  viewer?: Viewer,
): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, sheet, rank, match, lastMatch, isPaused, hasStarted } = game;
  const standing = bold(t('arena.standing', { score: sheet.score, rank }));
  if (phase === 'finished')
    return container(COLOURS.won, text(heading(`🎪 ${t('arena.over')}`, 3), standing));
  if (phase === 'cancelled' || phase === 'banned') {
    return container(COLOURS.quiet, text(t(phase === 'banned' ? 'refusals.banned' : 'arena.cancelled')));
  }

  const waiting = whyWaiting(game);
  const moves = moveButtons(localizer, id, match?.duel.openedIn ?? 0, game.variant);
  return container(
    match ? COLOURS.playing : COLOURS.waiting,
    text(
      subtext(
        hasStarted
          ? countdown(game.endsAt, `🎪 ${t('arena.end')}`)
          : countdown(game.startsAt, `🎪 ${t('arena.start')}`),
      ),
      `${standing}${sheet.streak >= 2 ? ' 🔥' : ''}`,
      ...lastMatchLines(localizer, game),
    ),
    row(
      button(BUTTONS.pause.id(id, isPaused ? 'off' : 'on'), t(isPaused ? 'buttons.resume' : 'buttons.pause')),
    ),
    divider(),
    text(
      heading(
        match
          ? `⚔️ ${nameOf(localizer, game, match.opponentId)}`
          : `${WAITING_EMOJI[waiting]} ${t(`arena.${waiting}`)}`,
        3,
      ),
      match
        ? scoreHeading(match.duel.match.score, match.duel.match.recent.at(-1))
        : scoreHeading(lastMatch?.score ?? [0, 0], lastMatch?.lastRound),
      subtext(
        match
          ? countdown(match.duel.deadline, roundLabel(localizer, game, match.duel.match.rounds))
          : t('board.target', { count: game.points }),
      ),
      match && viewer ? statusLine(localizer, viewer) : t(`arena.${waiting}Hint`),
    ),
    { ...moves, components: moves.components.map((move) => ({ ...move, disabled: !match })) },
  );
}

function roundLabel({ t }: Localizer, { isPaused }: PublicEntrant, rounds: number): string {
  return joinWithDots(t('board.round', { round: rounds + 1 }), isPaused && '⏸️');
}

/** Why a player has no match, as the catalogue names it. */
function whyWaiting(game: PublicEntrant): keyof typeof WAITING_EMOJI {
  if (game.freeSince - game.clockSkew >= game.endsAt - NO_PAIRING_IN_LAST) return 'closing';
  if (game.isPaused) return 'paused';
  return game.hasStarted ? 'pairing' : 'signedUp';
}

function lastMatchLines(localizer: Localizer, game: PublicEntrant): string[] {
  const { t } = localizer;
  const { lastMatch } = game;
  if (!lastMatch) return [t('arena.noMatchYet')];
  const { outcome, score, lastRound, gained, unrated, opponentId } = lastMatch;
  const result = t(`arena.last.${outcome}`, { opponent: nameOf(localizer, game, opponentId) });
  const details = joinWithDots(
    formatScore(score),
    lastRound?.map(emojiOf).join(''),
    gained > 0 && bold(`+${gained}`),
  );
  const why = unrated && unratedLine(localizer, unrated);
  return why ? [result, details, why] : [result, details];
}
