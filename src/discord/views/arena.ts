import {
  type APIContainerComponent,
  ButtonStyle,
  bold,
  heading,
  subtext,
  TimestampStyles,
  time,
  userMention,
} from 'discord.js';
import type { PublicArena } from '../../referee/game/public-game.js';
import { PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import { BUTTONS } from './buttons.js';
import type { GameViews, NewsToWord, Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import type { PlainMessage } from './message.js';
import { playerName } from './names.js';
import { noticeView } from './notice.js';
import {
  button,
  COLOURS,
  container,
  countdown,
  divider,
  joinWithDots,
  MEDALS,
  type Row,
  rankLine,
  row,
  termsLine,
  text,
} from './parts.js';
import { plainText } from './plain-text.js';

/** A longer name would push its score onto the next line of a phone. */
const LONGEST_RANKED_NAME = 20;

export const arenaViews: GameViews<PublicArena> = {
  board: arenaContainer,
  hasPublicBoard: true,
  title: ({ t }) => t('arena.title'),
  news: (localizer, game, news) =>
    news.about === 'arenaStart' ? startView(localizer, game, news) : endView(localizer, game),
  crowdReply: ({ t }, { notice }) => (notice === 'signedUp' ? noticeView(t('notices.signedUp')) : undefined),
};

function arenaContainer(localizer: Localizer, game: PublicArena, viewer?: Viewer): APIContainerComponent {
  const { t } = localizer;
  const { id, phase, joined, hostId, names } = game;
  const header = text(
    termsLine(localizer, game, t('board.turn', { count: game.turnSeconds })),
    heading(titleOf(localizer, game), 2),
  );
  const standings = text(bold(t('arena.players', { players: joined })), ...standingLines(game));
  if (phase === 'lapsed' || phase === 'cancelled')
    return container(COLOURS.quiet, header, text(calledOffLine(localizer, game)));
  if (phase === 'over')
    return container(
      COLOURS.won,
      header,
      standings,
      divider(),
      text(...resultLines(localizer, game, (line) => heading(line, 3))),
    );

  return container(
    phase === 'booked' ? COLOURS.waiting : COLOURS.playing,
    header,
    text(
      hostId && t('board.host', { player: playerName(hostId, names[hostId]) }),
      ...timeLines(localizer, game),
      subtext(t('arena.rule')),
    ),
    !viewer && row(button(BUTTONS.askToCancelArena.id(id, 'cancel'), t('buttons.cancelArena'))),
    divider(),
    standings,
    joinRow(localizer, game),
  );
}

/** It has a Join button, since the board may be far up. */
function startView(localizer: Localizer, game: PublicArena, { userIds, link }: NewsToWord): PlainMessage {
  const { content } = text(
    titleOf(localizer, game),
    `${localizer.t('pings.arena')} ${link}`,
    userIds.map(userMention).join(' '),
  );
  return { content, pings: userIds, components: [joinRow(localizer, game)] };
}

function endView(localizer: Localizer, game: PublicArena): PlainMessage {
  const [verdict, ...notes] = resultLines(localizer, game, bold);
  const podium = standingLines({
    ...game,
    top: game.top.filter(({ score }) => score > 0).slice(0, MEDALS.length),
  });
  const { content } = text(verdict, subtext(titleOf(localizer, game)), ...podium, ...notes);
  return { content, pings: game.winnerId ? [game.winnerId] : [], components: [] };
}

function titleOf({ t }: Localizer, { name }: PublicArena): string {
  return `🎪 ${name === null ? t('arena.title') : plainText(name)}`;
}

/** Only the next of the two times has a countdown. */
function timeLines({ t }: Localizer, { phase, startsAt, endsAt }: PublicArena): string[] {
  const { ShortDateTime, ShortTime } = TimestampStyles;
  const start = joinWithDots(
    t('arena.start'),
    time(new Date(startsAt), phase === 'booked' ? ShortDateTime : ShortTime),
  );
  const end = joinWithDots(t('arena.end'), time(new Date(endsAt), ShortTime));
  return phase === 'booked' ? [countdown(startsAt, start), end] : [start, countdown(endsAt, end)];
}

function joinRow({ t }: Localizer, { id }: PublicArena): Row {
  return row(button(BUTTONS.joinArena.id(id, 'join'), t('buttons.join'), ButtonStyle.Success));
}

function standingLines({ phase, top }: PublicArena): string[] {
  if (phase === 'booked') {
    const signedUp = top.map(({ userId, name }) => playerName(userId, name));
    return signedUp.length > 0 ? [subtext(signedUp.join(', '))] : [];
  }
  return top.map(({ userId, name, score }, index) =>
    rankLine(index + 1, playerName(userId, name, LONGEST_RANKED_NAME), score, phase === 'over' && score > 0),
  );
}

function resultLines(
  { t }: Localizer,
  { winnerId, gaveTitle }: PublicArena,
  emphasise: (line: string) => string,
): string[] {
  if (!winnerId) return [emphasise(t('arena.noWinner'))];
  const won = emphasise(`🏆 ${t('arena.won', { player: userMention(winnerId) })}`);
  return gaveTitle ? [won] : [won, subtext(t('arena.noTitle', { least: PLAYERS_FOR_A_TITLE }))];
}

function calledOffLine({ t }: Localizer, { phase, cancelledBy, names }: PublicArena): string {
  if (phase === 'lapsed') return t('arena.lapsed');
  return cancelledBy
    ? t('arena.cancelledBy', { player: playerName(cancelledBy, names[cancelledBy]) })
    : t('arena.cancelled');
}
