import { ButtonStyle, bold, heading, subtext, TimestampStyles, time } from 'discord.js';
import { isKnownUser } from '../../referee/documents/fields.js';
import type { PublicArena } from '../../referee/game/public-game.js';
import { medallistsOf, PLAYERS_FOR_A_TITLE } from '../../rules/arena.js';
import { BUTTONS } from './buttons.js';
import type { GameViews, NewsToWord, Viewer } from './game-views.js';
import type { Localizer } from './localizer.js';
import type { PlainMessage } from './message.js';
import { erasedName, mentionOf, nameOf, playerName, tellApart } from './names.js';
import { noticeView } from './notice.js';
import {
  button,
  type Container,
  container,
  countdown,
  divider,
  joinWithDots,
  type Row,
  rankLine,
  row,
  termsLine,
  text,
} from './parts.js';
import { mentions, pingView, resultView, withLink } from './pings.js';
import { plainText } from './plain-text.js';

/** A longer name would push its score onto the next line of a phone. */
const LONGEST_RANKED_NAME = 20;

export const arenaViews: GameViews<PublicArena> = {
  board: arenaContainer,
  hasPublicBoard: true,
  isPostedForOnlookers: true,
  title: ({ t }) => t('arena.title'),
  news: (localizer, game, news) => (news.about === 'start' ? startView : endView)(localizer, game, news),
  crowdReply: ({ t }, { notice }) =>
    notice === 'signedUp' || notice === 'leftArena' ? noticeView(t(`notices.${notice}`)) : undefined,
};

function arenaContainer(localizer: Localizer, game: PublicArena, viewer?: Viewer): Container {
  const { t, colours } = localizer;
  const { id, phase, joined, hostId } = game;
  const header = text(
    heading(titleOf(localizer, game), 2),
    termsLine(localizer, game, t('board.turn', { count: game.turnSeconds })),
  );
  const standings = text(bold(t('arena.players', { players: joined })), ...standingLines(localizer, game));
  if (phase === 'lapsed' || phase === 'cancelled')
    return container(colours.quiet, text(calledOffLine(localizer, game)), header);
  if (phase === 'over') {
    const result = text(...resultLines(localizer, game));
    const notes = text(...tieBreakLines(localizer, game));
    return container(colours.won, result, divider(), header, standings, notes, nextWeekRow(localizer, game));
  }
  const isHostOrPublic = !viewer || viewer.userId === hostId;
  return container(
    phase === 'booked' ? colours.waiting : colours.playing,
    header,
    text(
      hostId && t('board.host', { player: nameOf(localizer, game, hostId) }),
      ...timeLines(localizer, game),
      subtext(t('arena.rule')),
    ),
    divider(),
    // Only the host's private copy is kept up to date, and anyone else's would not show their own sign-up.
    (isHostOrPublic || phase === 'playing') && standings,
    phase === 'playing' && text(subtext(t('arena.wayBack'))),
    joinRow(localizer, game),
    isHostOrPublic && row(button(BUTTONS.askToCancelArena.id(id, 'cancel'), t('buttons.cancelArena'))),
  );
}

function startView(localizer: Localizer, game: PublicArena, news: NewsToWord): PlainMessage {
  const sentence = withLink(localizer.t('pings.arena'), news);
  const { content } = text(titleOf(localizer, game), sentence, mentions(news.userIds));
  return pingView(news.userIds, content, joinRow(localizer, game));
}

function endView(localizer: Localizer, game: PublicArena, news: NewsToWord): PlainMessage {
  const title = subtext(titleOf(localizer, game));
  if (game.phase !== 'over') return resultView(localizer, news, [calledOffLine(localizer, game), title]);
  const [verdict, ...notes] = resultLines(localizer, game);
  const podium = standingLines(localizer, game).slice(0, medallistsOf(game.top).length);
  const lines = [verdict, title, ...podium, ...tieBreakLines(localizer, game), ...notes];
  return resultView(localizer, news, lines, nextWeekRow(localizer, game));
}

function titleOf({ t }: Localizer, { name }: PublicArena): string {
  return `🎪 ${name === null ? t('arena.title') : plainText(name)}`;
}

/** Only the next of the two times has a countdown. */
function timeLines({ t }: Localizer, { phase, startsAt, endsAt }: PublicArena): string[] {
  const { ShortDateTime, ShortTime } = TimestampStyles;
  const startStyle = phase === 'booked' ? ShortDateTime : ShortTime;
  const start = joinWithDots(t('arena.start'), time(new Date(startsAt), startStyle));
  const end = joinWithDots(t('arena.end'), time(new Date(endsAt), ShortTime));
  return phase === 'booked' ? [countdown(startsAt, start), end] : [start, countdown(endsAt, end)];
}

function joinRow({ t }: Localizer, { id, phase }: PublicArena): Row {
  return row(
    button(BUTTONS.joinArena.id(id, 'join'), t('buttons.join'), ButtonStyle.Success),
    phase === 'booked'
      ? button(BUTTONS.leaveArena.id(id, 'leave'), t('buttons.leave'))
      : button(BUTTONS.ownArenaBoard.id(id, 'board'), t('buttons.myBoard'), ButtonStyle.Primary),
  );
}

function nextWeekRow({ t }: Localizer, { id }: PublicArena): Row {
  return row(button(BUTTONS.arenaNextWeek.id(id, 'again'), t('buttons.nextWeek')));
}

function rankedNames(localizer: Localizer, { top }: PublicArena): string[] {
  const apart = tellApart(top);
  return top.map((entry) =>
    isKnownUser(entry.userId)
      ? playerName(entry.userId, apart(entry), LONGEST_RANKED_NAME)
      : erasedName(localizer),
  );
}

function standingLines(localizer: Localizer, game: PublicArena): string[] {
  const { phase, top } = game;
  const names = rankedNames(localizer, game);
  if (phase === 'booked') return names.length > 0 ? [subtext(names.join(', '))] : [];
  return top.map(({ score, rank }, index) =>
    rankLine(rank ?? index + 1, names[index] ?? '', score, phase === 'over' && score > 0),
  );
}

/** Says why a medal went to one of two players with the same score. */
function tieBreakLines(localizer: Localizer, game: PublicArena): string[] {
  const names = rankedNames(localizer, game);
  return medallistsOf(game.top).flatMap(({ score, losses }, index) => {
    const next = game.top[index + 1];
    if (next?.score !== score || losses === null) return [];
    const key = losses === next.losses ? 'arena.tieBreak.first' : 'arena.tieBreak.losses';
    return subtext(localizer.t(key, { first: names[index] ?? '', second: names[index + 1] ?? '' }));
  });
}

function resultLines(localizer: Localizer, { winnerId, gaveTitle }: PublicArena): string[] {
  const { t } = localizer;
  if (!winnerId) return [heading(t('arena.noWinner'), 3)];
  const won = heading(`🏆 ${t('arena.won', { player: mentionOf(localizer, winnerId) })}`, 3);
  return gaveTitle ? [won] : [won, subtext(t('arena.noTitle', { least: PLAYERS_FOR_A_TITLE }))];
}

function calledOffLine({ t }: Localizer, { phase, cancelledBy, names }: PublicArena): string {
  if (phase === 'lapsed') return t('arena.lapsed');
  return cancelledBy
    ? t('arena.cancelledBy', { player: playerName(cancelledBy, names[cancelledBy]) })
    : t('arena.cancelled');
}
