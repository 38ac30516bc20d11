import { type APIContainerComponent, ButtonStyle } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import { button, COLOURS, card, countdown, mention, row, small, termsLine, text } from './parts.js';

export function challengeCard(localizer: Localizer, game: PublicMatch): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, opponentId, duel } = game;
  const names = { challenger: mention(game.challengerId), opponent: opponentId ? mention(opponentId) : '' };
  const terms = termsLine(localizer, duel.match);
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') {
    return card(COLOURS.quiet, text(terms, t(`challenge.${phase}`, names)));
  }
  return card(
    COLOURS.waiting,
    text(
      terms,
      `### ⚔️ ${t(opponentId ? 'challenge.direct' : 'challenge.open', names)}`,
      small(t('challenge.deadline', { when: countdown(duel.deadline) })),
    ),
    row(
      button(BUTTONS.answer.id(id, 'accept'), t('buttons.accept'), ButtonStyle.Success),
      opponentId !== null &&
        button(BUTTONS.answer.id(id, 'decline'), t('buttons.decline'), ButtonStyle.Danger),
      button(BUTTONS.answer.id(id, 'withdraw'), t('buttons.withdraw')),
    ),
  );
}
