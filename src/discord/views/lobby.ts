import {
  type APIContainerComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  bold,
  heading,
  subtext,
  userMention,
} from 'discord.js';
import type { PublicTournament } from '../../referee/game/public-game.js';
import { FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../rules/bracket.js';
import { BUTTONS } from './buttons.js';
import type { Localizer } from './localizer.js';
import { button, COLOURS, container, countdown, divider, row, termsLine, text } from './parts.js';

export function lobbyContainer(localizer: Localizer, game: PublicTournament): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, entrants } = game;
  if (phase === 'lapsed' || phase === 'cancelled') {
    return container(COLOURS.quiet, tournamentHeading(localizer, game), text(t(`tournament.${phase}`)));
  }
  return container(
    COLOURS.waiting,
    tournamentHeading(localizer, game),
    divider(),
    text(
      bold(t('tournament.entrants', { entered: entrants.length, most: MOST_ENTRANTS })),
      entrants.map((entrant) => nameOf(localizer, entrant)).join(' ') || t('tournament.nobody'),
      subtext(t('tournament.closes', { least: FEWEST_ENTRANTS, when: countdown(game.closesAt) })),
    ),
    row(
      button(BUTTONS.lobby.id(id, 'join'), t('buttons.join'), ButtonStyle.Success),
      button(BUTTONS.lobby.id(id, 'leave'), t('buttons.leave')),
      button(BUTTONS.lobby.id(id, 'start'), t('buttons.start'), ButtonStyle.Primary),
      button(BUTTONS.lobby.id(id, 'cancel'), t('buttons.cancel'), ButtonStyle.Danger),
    ),
  );
}

export function tournamentHeading(localizer: Localizer, game: PublicTournament): APITextDisplayComponent {
  const { t } = localizer;
  return text(
    termsLine(localizer, game, t('tournament.turn', { count: game.turnSeconds })),
    heading(`🏟️ ${t('tournament.title')}`, 2),
    game.phase === 'lobby' && t('tournament.host', { player: nameOf(localizer, game.hostId) }),
  );
}

export function nameOf({ t }: Localizer, userId: string | null | undefined): string {
  return userId ? userMention(userId) : `*${t('tournament.erased')}*`;
}
