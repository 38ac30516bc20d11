import { type APIContainerComponent, ButtonStyle, heading, subtext, userMention } from 'discord.js';
import type { PublicMatch } from '../../referee/game/public-game.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import { button, COLOURS, container, countdown, row, termsLine, text } from './parts.js';

export function challengeContainer(localizer: Localizer, game: PublicMatch): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, opponentId, duel } = game;
  const names = {
    challenger: userMention(game.challengerId),
    opponent: opponentId ? userMention(opponentId) : '',
  };
  const terms = termsLine(localizer, duel.match);
  if (phase === 'declined' || phase === 'withdrawn' || phase === 'lapsed') {
    return container(COLOURS.quiet, text(terms, t(`challenge.${phase}`, names)));
  }
  return container(
    COLOURS.waiting,
    text(
      terms,
      heading(`⚔️ ${t(opponentId ? 'challenge.direct' : 'challenge.open', names)}`, 3),
      subtext(t('challenge.deadline', { when: countdown(duel.deadline) })),
    ),
    row(
      button(BUTTONS.answer.id(id, 'accept'), t('buttons.accept'), ButtonStyle.Success),
      opponentId !== null &&
        button(BUTTONS.answer.id(id, 'decline'), t('buttons.decline'), ButtonStyle.Danger),
      button(BUTTONS.answer.id(id, 'withdraw'), t('buttons.withdraw')),
    ),
  );
}
