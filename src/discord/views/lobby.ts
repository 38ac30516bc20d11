import { type APITextDisplayComponent, ButtonStyle, bold, heading, subtext } from 'discord.js';
import type { PublicTournament } from '../../referee/game/public-game.js';
import { FEWEST_ENTRANTS, MOST_ENTRANTS } from '../../rules/bracket.js';
import { BUTTONS } from './buttons.js';
import { noticeLine, type Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import { nameOf } from './names.js';
import {
  button,
  type Container,
  container,
  countdown,
  divider,
  type Row,
  row,
  termsLine,
  text,
} from './parts.js';

export function lobbyContainer(localizer: Localizer, game: PublicTournament, viewer?: Viewer): Container {
  const { t, colours } = localizer;
  const { id, phase, entrants } = game;
  const header = tournamentHeading(localizer, game);
  if (phase !== 'lobby') return container(colours.quiet, header, text(calledOffLine(localizer, game)));
  return container(
    colours.waiting,
    header,
    divider(),
    text(
      bold(t('tournament.entrants', { entered: entrants.length, most: MOST_ENTRANTS })),
      entrants.map((entrant) => nameOf(localizer, game, entrant)).join(', ') || t('tournament.nobody'),
      subtext(t('tournament.needs', { least: FEWEST_ENTRANTS })),
      subtext(countdown(game.closesAt, t('tournament.closes'))),
      noticeLine(localizer, viewer),
    ),
    row(
      button(BUTTONS.lobby.id(id, 'join'), t('buttons.join'), ButtonStyle.Success),
      button(BUTTONS.lobby.id(id, 'leave'), t('buttons.leave')),
      button(BUTTONS.lobby.id(id, 'start'), t('buttons.start'), ButtonStyle.Primary),
    ),
    !viewer && cancelRow(localizer, game),
  );
}

export function tournamentHeading(localizer: Localizer, game: PublicTournament): APITextDisplayComponent {
  const { t } = localizer;
  return text(
    termsLine(localizer, game, t('board.turn', { count: game.turnSeconds })),
    heading(`🏟️ ${t('tournament.title')}`, 2),
    game.hasNewAccounts && subtext(t('tournament.newAccounts')),
    game.phase === 'lobby' && t('board.host', { player: nameOf(localizer, game, game.hostId) }),
  );
}

/** It stands last, and never on a private board. */
export function cancelRow({ t }: Localizer, { id }: PublicTournament): Row {
  return row(button(BUTTONS.lobby.id(id, 'cancel'), t('buttons.cancelTournament')));
}

export function calledOffLine(localizer: Localizer, game: PublicTournament): string {
  const { t } = localizer;
  if (game.phase === 'lapsed') return t('tournament.lapsed');
  return game.cancelledBy
    ? t('tournament.cancelledBy', { player: nameOf(localizer, game, game.cancelledBy) })
    : t('tournament.cancelled');
}
